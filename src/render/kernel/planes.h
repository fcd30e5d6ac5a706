// The frame's planes of floats, a block at a time. (x, y) is the block's first pixel.
#ifndef MB_KERNEL_PLANES_H
#define MB_KERNEL_PLANES_H

#include "render/kernel/vectors.h"

FUNCTION int plane_width(void)
{
    return frames[0].tiles_across * TILE_SIZE + 2 * PLANE_MARGIN;
}

FUNCTION int plane_index(int plane, int x, int y)
{
    return ((y + PLANE_MARGIN) * PLANE_COUNT + plane) * plane_width() + x + PLANE_MARGIN;
}

FUNCTION real load_plane(int plane, int x, int y)
{
    return load_block(planes, plane_index(plane, x, y), PLANE_COUNT * plane_width());
}

FUNCTION real3 load_planes(int plane, int x, int y)
{
    return real3(load_plane(plane, x, y), load_plane(plane + 1, x, y), load_plane(plane + 2, x, y));
}

FUNCTION void store_plane(int plane, int x, int y, real value)
{
    store_block(planes, plane_index(plane, x, y), PLANE_COUNT * plane_width(), value);
}

FUNCTION void store_planes(int plane, int x, int y, real3 value)
{
    store_plane(plane, x, y, x_of(value));
    store_plane(plane + 1, x, y, y_of(value));
    store_plane(plane + 2, x, y, z_of(value));
}

FUNCTION int tile_at(int x, int y)
{
    return y / TILE_SIZE * frames[0].tiles_across + x / TILE_SIZE;
}

#endif
