// For each small square of each module, the walls that a marble centred in it could touch.
// It is built once for a library, so a new board costs only a table of rows.
#pragma once

#include "derby/board/library.h"

enum {
    MB_CELLS_PER_UNIT = 4,
    MB_GRID_COLUMNS = (int)MB_BOARD_WIDTH * MB_CELLS_PER_UNIT,
    // The first row of cells has only the rails, and serves above and below the modules.
    MB_RAILS_ONLY_ROW = 0,
    // A list ends with MB_NO_WALL, and this many of its entries can be read in any case.
    MB_SHORTEST_WALL_LIST = 3,
};

// A cell holds the index in `near` of a list of these.
enum {
    MB_NO_WALL,
    MB_LEFT_RAIL_WALL,
    MB_RIGHT_RAIL_WALL,
    MB_FIRST_SEGMENT_WALL, // plus the segment's index
};

// False when memory runs out.
bool mb_build_grid(mb_library *library);

// The point must lie inside the module.
static inline const uint16_t *mb_walls_near(const mb_library *library, const mb_module *module,
                                            mb_point point)
{
    int row = (int)(point.y * MB_CELLS_PER_UNIT), column = (int)(point.x * MB_CELLS_PER_UNIT);
    return library->near.items +
           library->cells.items[module->first_cell + row * MB_GRID_COLUMNS + column];
}
