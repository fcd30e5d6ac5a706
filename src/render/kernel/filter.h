// The edge-aware a-trous filter of Dammertz et al., on the light with the albedo divided out. As in
// Schied et al.'s SVGF, it smooths a difference only as far as the variance can explain it.
#ifndef MB_KERNEL_FILTER_H
#define MB_KERNEL_FILTER_H

#include "render/kernel/planes.h"

// Each scales the square of a difference. Where these add up to 1, a neighbour has no weight.
#define NORMAL_STRICTNESS 40.0f
#define METAL_STRICTNESS 5.0f
#define DEPTH_STRICTNESS 0.01f  // in pixel widths for each pixel between the two
#define LIGHT_STRICTNESS 0.011f // in standard deviations

#define BESIDE_WEIGHT 0.4f
#define CORNER_WEIGHT 0.22f

// How far a guide that is itself noisy, as in a streak or a blur, is forgiven.
#define FORGIVENESS 1.5f

// For the normal's x and y and the depth, between pixels `step` apart.
FUNCTION vec3 place_strictness(int step)
{
    float apart = frames[0].lens.y * frames[0].forward.w * to_float(step);
    return vec3(NORMAL_STRICTNESS, NORMAL_STRICTNESS, DEPTH_STRICTNESS / (apart * apart));
}

// Light or radiance, and its variance.
STRUCT(Smoothed)
{
    real3 light;
    real variance;
};

FUNCTION Smoothed filter_level(int level, int x, int y)
{
    int from = PLANE_LIGHT + 4 * level;
    int step = 1 << level;
    real3 place = load_planes(PLANE_GUIDES, x, y);
    real metal = load_plane(PLANE_GUIDES + 3, x, y);
    Smoothed sum;
    sum.light = load_planes(from, x, y);
    sum.variance = load_plane(from + 3, x, y);
    real3 own = sum.light;
    real variance = sum.variance + 1e-6f;
    real sureness = 1.0f / (1.0f + FORGIVENESS * load_plane(PLANE_GUIDES + 4, x, y));
    vec3 strictness = place_strictness(step);
    real total = 1.0f;
    for (int tap = 0; tap < 9; tap++) {
        int dx = tap % 3 - 1;
        int dy = tap / 3 - 1;
        if (tap == 4)
            continue;
        int u = x + dx * step;
        int v = y + dy * step;
        real3 light = load_planes(from, u, v);
        real other_variance = load_plane(from + 3, u, v);
        real3 apart = load_planes(PLANE_GUIDES, u, v) - place;
        real metal_apart = load_plane(PLANE_GUIDES + 3, u, v) - metal;
        real3 light_apart = light - own;
        real unlike =
            (dot(apart * apart, strictness) + METAL_STRICTNESS * square(metal_apart)) * sureness +
            LIGHT_STRICTNESS * dot(light_apart, light_apart) / (variance + 2.0f * other_variance);
        real like = max(1.0f - unlike, 0.0f);
        real weight = like * like * (dx * dy == 0 ? BESIDE_WEIGHT : CORNER_WEIGHT);
        sum.light += scaled(light, weight);
        sum.variance += other_variance * weight * weight;
        total += weight;
    }
    sum.light = scaled(sum.light, 1.0f / total);
    sum.variance /= total * total;
    return sum;
}

// The last level puts the albedo back.
ROUTINE void filter_pass(int level, int x, int y)
{
    Smoothed smoothed;
    if (frames[0].filtering == FILTERING_LIGHT)
        smoothed = filter_level(level, x, y);
    else
        smoothed.light = load_planes(PLANE_LIGHT, x, y);
    if (level < FILTER_LEVELS - 1) {
        store_planes(PLANE_LIGHT + 4 * level + 4, x, y, smoothed.light);
        store_plane(PLANE_LIGHT + 4 * level + 7, x, y, smoothed.variance);
        return;
    }
    store_planes(PLANE_ROUGH, x, y,
                 load_planes(PLANE_SHARP, x, y) + load_planes(PLANE_GLINT, x, y) +
                     load_planes(PLANE_ALBEDO, x, y) * smoothed.light);
}

#endif
