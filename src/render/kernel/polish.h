// Smooths the grain that streaks, blur and fine edges leave in a pixel's whole radiance, and notes
// what blooms.
#ifndef MB_KERNEL_POLISH_H
#define MB_KERNEL_POLISH_H

#include "render/kernel/planes.h"
#include "render/kernel/tone.h"

// Radiance above this blooms. LEDs and highlights do so sooner, and this many times as much.
#define GLARE_FROM 1.0f
#define SPARKLE_FROM 0.2f
#define SPARKLE 3.0f

// A difference has no weight where its square times this is the variance.
#define POLISH_STRICTNESS 0.023f
// The share of the square of two neighbours' difference that counts against their mean.
#define SLOPE_SHARE 0.37f
#define PAIR_WEIGHT 1.5f

// The mean of two opposite neighbours is a second estimate of a pixel along an edge or a slope. It
// counts as far as the noise of the three can explain how it differs.
FUNCTION real3 polished(int x, int y)
{
    real3 color = load_planes(PLANE_ROUGH, x, y);
    real noise = load_plane(PLANE_NOISE, x, y);
    real3 sum = color;
    real total = 1.0f;
    for (int way = 0; way < 4; way++) {
        int dx = way == 0 ? 0 : 1;
        int dy = way == 0 ? 1 : way - 2;
        real3 before = load_planes(PLANE_ROUGH, x - dx, y - dy);
        real3 after = load_planes(PLANE_ROUGH, x + dx, y + dy);
        real3 between = 0.5f * (before + after);
        real expected = noise + 0.25f * (load_plane(PLANE_NOISE, x - dx, y - dy) +
                                         load_plane(PLANE_NOISE, x + dx, y + dy));
        real3 steps = steps_per_radiance(0.5f * (between + color));
        real3 apart = (between - color) * steps;
        real3 slope = (after - before) * steps;
        real unlike = (dot(apart, apart) + SLOPE_SHARE * dot(slope, slope)) * POLISH_STRICTNESS /
                      (expected + 1e-3f);
        real weight = PAIR_WEIGHT * square(max(1.0f - unlike, 0.0f));
        sum += scaled(between, weight);
        total += weight;
    }
    return scaled(sum, 1.0f / total);
}

FUNCTION real3 excess(real3 color, float level)
{
    return scaled(color, 1.0f - level / max(largest(color), level));
}

ROUTINE void polish_pass(int x, int y)
{
    real3 color =
        frames[0].filtering != FILTERING_NONE ? polished(x, y) : load_planes(PLANE_ROUGH, x, y);
    store_planes(PLANE_COLOR, x, y, color);
    real3 bright =
        excess(color, GLARE_FROM) + SPARKLE * excess(load_planes(PLANE_SHARP, x, y), SPARKLE_FROM);
    int block =
        y % TILE_SIZE / BLOCK_HEIGHT * (TILE_SIZE / BLOCK_WIDTH) + x % TILE_SIZE / BLOCK_WIDTH;
    glare[tile_at(x, y) * TILE_BLOCKS + block] = extend(block_mean3(bright), 0.0f);
}

#endif
