// The tiles of a frame, numbered row by row from the top left.
#pragma once

#include "render/buffers.h"

// In pixels. `right` and `bottom` are just outside it.
typedef struct {
    int left, top, right, bottom;
} mb_tile;

static inline int mb_tiles_over(int pixel_count)
{
    return (pixel_count + TILE_SIZE - 1) / TILE_SIZE;
}

static inline int mb_tile_count(const Frame *frame)
{
    return frame->tiles_across * mb_tiles_over(frame->height);
}

static inline mb_tile mb_tile_at(const Frame *frame, int index)
{
    int left = index % frame->tiles_across * TILE_SIZE;
    int top = index / frame->tiles_across * TILE_SIZE;
    return (mb_tile){left, top, min(left + TILE_SIZE, frame->width),
                     min(top + TILE_SIZE, frame->height)};
}
