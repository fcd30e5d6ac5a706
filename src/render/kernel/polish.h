// Smooths the grain that streaks, blur and fine edges leave in a pixel's whole radiance, and notes
// what blooms.
#ifndef MB_KERNEL_POLISH_H
#define MB_KERNEL_POLISH_H

#include "render/kernel/filter.h"
#include "render/kernel/tone.h"

// Radiance above this blooms. LEDs and highlights do so sooner, and this many times as much.
#define GLARE_FROM 1.0f
#define SPARKLE_FROM 0.2f
#define SPARKLE 3.0f

// By level: how strictly a difference is judged against the variance, and what a pair is worth.
#define POLISH_STRICTNESS vec3(0.031f, 0.08f, 0.039f)
#define PAIR_WEIGHTS vec3(1.85f, 4.4f, 1.5f)
#define DIAGONAL_WEIGHT 0.22f
// The share of the square of two neighbours' difference that counts against their mean.
#define SLOPE_SHARE 0.4f
// One pixel's difference is mostly noise, so its block's says more. No pixel counts for more than
// this many variances in that.
#define BLOCK_VERDICT 0.73f
#define MOST_UNLIKE 120.0f

// The mean of two opposite neighbours is a second estimate of a pixel along an edge or a slope. It
// counts as far as the noise of the three can explain how it differs. Each level reaches twice as
// far as the one before.
FUNCTION Smoothed polish_level(int level, int x, int y)
{
    int from = PLANE_ROUGH + 4 * level;
    real3 color = load_planes(from, x, y);
    real noise = load_plane(from + 3, x, y) + 0.01f;
    Smoothed sum = {color, noise};
    real total = 1.0f;
    UNROLLED
    for (int way = 0; way < 4; way++) {
        int dx = (way == 0 ? 0 : 1) * (1 << level);
        int dy = (way == 0 ? 1 : way - 2) * (1 << level);
        real3 before = load_planes(from, x - dx, y - dy);
        real3 after = load_planes(from, x + dx, y + dy);
        real3 between = 0.5f * (before + after);
        real theirs = load_plane(from + 3, x - dx, y - dy) + load_plane(from + 3, x + dx, y + dy);
        real3 steps = steps_per_radiance(0.5f * (between + color));
        real3 apart = (between - color) * steps;
        real3 slope = (after - before) * steps;
        real sureness = 1.0f / (noise + 0.85f * theirs);
        real unlike = (dot(apart, apart) + SLOPE_SHARE * dot(slope, slope)) * sureness;
        unlike = mix(unlike, block_mean(min(unlike, MOST_UNLIKE)), BLOCK_VERDICT) *
                 POLISH_STRICTNESS[level];
        // A pixel that is quieter than its neighbours takes less from them.
        real weight = PAIR_WEIGHTS[level] * (way % 2 == 1 ? DIAGONAL_WEIGHT : 1.0f) *
                      (0.4f + 1.3f * noise * sureness) / square(1.0f + unlike * (0.85f + unlike));
        sum.light += scaled(between, weight);
        sum.variance += 0.25f * theirs * weight * weight;
        total += weight;
    }
    sum.light = scaled(sum.light, 1.0f / total);
    sum.variance /= total * total;
    return sum;
}

FUNCTION real3 excess(real3 color, float level)
{
    return scaled(color, 1.0f - level / max(largest(color), level));
}

ROUTINE void polish_pass(int level, int x, int y)
{
    Smoothed smoothed;
    if (frames[0].filtering != FILTERING_NONE)
        smoothed = polish_level(level, x, y);
    else
        smoothed.light = load_planes(PLANE_ROUGH, x, y);
    real3 color = smoothed.light;
    if (level < LAST_POLISH(frames[0].filtering)) {
        store_planes(PLANE_ROUGH + 4 * level + 4, x, y, color);
        store_plane(PLANE_NOISE + 4 * level + 4, x, y, smoothed.variance);
        return;
    }
    store_planes(PLANE_COLOR, x, y, color);
    real3 bright =
        excess(color, GLARE_FROM) + SPARKLE * excess(load_planes(PLANE_SHARP, x, y), SPARKLE_FROM);
    int block =
        y % TILE_SIZE / BLOCK_HEIGHT * (TILE_SIZE / BLOCK_WIDTH) + x % TILE_SIZE / BLOCK_WIDTH;
    glare[tile_at(x, y) * TILE_BLOCKS + block] = extend(block_mean3(bright), 0.0f);
}

#endif
