// For each small cell of each module, the things that a marble centred there may touch.
#pragma once

#include "derby/art/bake/survey.h"

enum {
    MB_NEARBY_CELLS_PER_UNIT = 8,
    MB_NEARBY_COLUMNS = (int)MB_BOARD_WIDTH * MB_NEARBY_CELLS_PER_UNIT,
};

// Lists are linked, and link 0 ends them all.
typedef struct {
    int thing, next;
} mb_nearby_link;

typedef struct {
    int *cells[MB_MAX_MODULES]; // the first link of each
    int rows[MB_MAX_MODULES];
    MB_ARRAY(mb_nearby_link) links;
} mb_nearby;

// `nearby` starts zeroed. These two are false if memory runs out.
bool mb_nearby_init(mb_nearby *nearby, const mb_library *library);
// Lists the thing wherever a point may be within `reach` of the polygon.
bool mb_nearby_add(mb_nearby *nearby, int module, mb_polygon polygon, float reach, int thing);
void mb_nearby_free(mb_nearby *nearby);

static inline int mb_nearby_first(const mb_nearby *nearby, const mb_spot *spot)
{
    mb_xy cell = spot->at * MB_NEARBY_CELLS_PER_UNIT;
    return nearby->cells[spot->module][(int)cell.y * MB_NEARBY_COLUMNS + (int)cell.x];
}
