// Which tiles of the screen a primitive can touch during an exposure.
#pragma once

#include "render/primitive.h"
#include "render/render.h"

// Tiles from first to last, both included. Empty if first > last.
typedef struct {
    int first, last;
} mb_run;

typedef struct {
    mb_run rows;
    mb_run columns[MB_RENDER_MAX_SIDE / TILE_SIZE]; // by row
} mb_footprint;

void mb_find_footprint(mb_footprint *footprint, const Frame *frame, const Primitive *primitive);
// Sets its tiles among all those of the frame.
void mb_mark_footprint(bool *tiles, const Frame *frame, const Primitive *primitive);
// False if a ball is wholly outside the frame.
bool mb_may_show(const Frame *frame, vec3 center, float radius);
// Along the camera's axis, to the nearest that any of it comes.
float mb_nearest_depth(const Frame *frame, const Primitive *primitive);
