// Which cells of the screen a primitive can touch during an exposure.
#pragma once

#include "render/primitive.h"
#include "render/render.h"

// Cells from first to last, both included. Empty if first > last.
typedef struct {
    int first, last;
} mb_run;

typedef struct {
    mb_run rows;
    mb_run columns[MB_RENDER_MAX_SIDE]; // by row
} mb_footprint;

typedef struct {
    int size;     // of a cell, in pixels
    float margin; // pixels by which the footprint is widened
} mb_grid;

void mb_find_footprint(mb_footprint *footprint, const Frame *frame, mb_grid grid,
                       const Primitive *primitive);
// Of its shadow or halo; empty if it has none.
void mb_find_aura_footprint(mb_footprint *footprint, const Frame *frame, mb_grid grid,
                            const Primitive *primitive);
// Along the camera's axis, to the nearest that any of it comes.
float mb_nearest_depth(const Frame *frame, const Primitive *primitive);
