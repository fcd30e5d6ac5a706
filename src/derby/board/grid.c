#include "derby/board/grid.h"

#include <math.h>
#include <string.h>

#define CELL (1.0f / MB_CELLS_PER_UNIT)
// A radius, half a cell's diagonal, and the way that one wall of a corner may push a marble
// toward the other.
#define REACH (MB_DISC_RADIUS + 0.7072f * CELL + 0.05f)

typedef struct {
    uint16_t walls[MB_MAX_MODULE_SEGMENTS + 2 + MB_SHORTEST_WALL_LIST];
    int count;
} wall_list;

// Shares the list of the cell to the left or above where it can, which keeps `near` in the cache.
static bool add_cell(mb_library *library, wall_list *list)
{
    do
        list->walls[list->count++] = MB_NO_WALL;
    while (list->count < MB_SHORTEST_WALL_LIST);
    size_t bytes = list->count * sizeof list->walls[0];
    static const int neighbours[] = {1, MB_GRID_COLUMNS};
    for (int i = 0; i < MB_COUNT(neighbours) && neighbours[i] <= library->cells.count; i++) {
        uint32_t start = library->cells.items[library->cells.count - neighbours[i]];
        if ((int)start + list->count <= library->near.count &&
            memcmp(library->near.items + start, list->walls, bytes) == 0)
            return mb_push(&library->cells, start);
    }
    int start = library->near.count;
    if (!mb_reserve(&library->near, start + list->count))
        return false;
    memcpy(library->near.items + start, list->walls, bytes);
    library->near.count += list->count;
    return mb_push(&library->cells, (uint32_t)start);
}

static bool add_row(mb_library *library, const mb_module *module, float y)
{
    int level[MB_MAX_MODULE_SEGMENTS], level_count = 0;
    for (int i = module->first_segment; i < module->first_segment + module->segment_count; i++) {
        const mb_segment *segment = &library->segments.items[i];
        if (fabsf(segment->a.y + segment->b.y - 2 * y) <
            fabsf(segment->a.y - segment->b.y) + 2 * REACH)
            level[level_count++] = i;
    }
    for (int column = 0; column < MB_GRID_COLUMNS; column++) {
        mb_point centre = {(column + 0.5f) * CELL, y};
        wall_list list;
        list.count = 0;
        if (centre.x < REACH)
            list.walls[list.count++] = MB_LEFT_RAIL_WALL;
        if (centre.x > MB_BOARD_WIDTH - REACH)
            list.walls[list.count++] = MB_RIGHT_RAIL_WALL;
        for (int i = 0; i < level_count; i++)
            if (mb_segment_distance2(&library->segments.items[level[i]], centre) < REACH * REACH)
                list.walls[list.count++] = MB_FIRST_SEGMENT_WALL + level[i];
        if (!add_cell(library, &list))
            return false;
    }
    return true;
}

bool mb_build_grid(mb_library *library)
{
    if (!add_row(library, &(mb_module){0}, 0))
        return false;
    for (int i = 0; i < library->modules.count; i++) {
        mb_module *module = &library->modules.items[i];
        module->first_cell = library->cells.count;
        for (int row = 0; row < module->height * MB_CELLS_PER_UNIT; row++)
            if (!add_row(library, module, (row + 0.5f) * CELL))
                return false;
    }
    return true;
}
