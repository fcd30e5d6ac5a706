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

// Through a pinhole, with no light.
static inline Frame mb_blank_frame(int width, int height)
{
    return (Frame){.lens = {0, 1, 1, 0},
                   .width = width,
                   .height = height,
                   .tiles_across = mb_tiles_over(width),
                   .tiles_down = mb_tiles_over(height)};
}

static inline int mb_tile_count(const Frame *frame)
{
    return frame->tiles_across * frame->tiles_down;
}

static inline mb_tile mb_tile_at(const Frame *frame, int index)
{
    int left = index % frame->tiles_across * TILE_SIZE;
    int top = index / frame->tiles_across * TILE_SIZE;
    return (mb_tile){left, top, min(left + TILE_SIZE, frame->width),
                     min(top + TILE_SIZE, frame->height)};
}
