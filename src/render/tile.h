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

static inline size_t mb_plane_floats(const Frame *frame)
{
    return (size_t)(frame->tiles_across * TILE_SIZE + 2 * PLANE_MARGIN) *
           (frame->tiles_down * TILE_SIZE + 2 * PLANE_MARGIN) * PLANE_COUNT;
}

// From the kernel's `pixels` to three bytes each.
static inline void mb_unpack_pixels(uint8_t *restrict image, const uint *packed, const Frame *frame,
                                    mb_tile area)
{
    for (int y = area.top; y < area.bottom; y++) {
        const uint *from = packed + y * frame->tiles_across * TILE_SIZE;
        uint8_t *to = image + 3 * y * frame->width;
        for (int x = area.left; x < area.right; x++)
            for (int channel = 0; channel < 3; channel++)
                to[3 * x + channel] = (uint8_t)(from[x] >> 8 * channel);
    }
}
