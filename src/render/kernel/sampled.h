// What sampling leaves in the planes for the filters.
#ifndef MB_KERNEL_SAMPLED_H
#define MB_KERNEL_SAMPLED_H

#include "render/kernel/planes.h"

// Each is as layout.h describes its plane.
STRUCT(Sampled)
{
    real3 sharp, glint, albedo, light, place;
    real metal, guide_variance, variance, noise;
};

FUNCTION real merged_variance(real earlier, real later, real share)
{
    return earlier * square(1.0f - share) + later * square(share);
}

// As if the samples in the planes and the later ones had been taken together.
FUNCTION Sampled with_earlier(int x, int y, Sampled later)
{
    float kept = frames[0].kept;
    real3 added = scaled(later.albedo, 1.0f - kept);
    Sampled both;
    both.sharp = mix(later.sharp, load_planes(PLANE_SHARP, x, y), kept);
    both.glint = mix(later.glint, load_planes(PLANE_GLINT, x, y), kept);
    both.albedo = load_planes(PLANE_ALBEDO, x, y) * kept + added;
    both.noise = merged_variance(load_plane(PLANE_NOISE, x, y), later.noise, 1.0f - kept);
    // The rest is of the coats that the samples met, so it counts by their albedo.
    real3 shares = (added + 1e-6f * (1.0f - kept)) / (both.albedo + 1e-6f);
    real share = luminance(shares);
    real3 light = load_planes(PLANE_LIGHT, x, y);
    both.light = light + (later.light - light) * shares;
    both.variance = merged_variance(load_plane(PLANE_LIGHT + 3, x, y), later.variance, share);
    both.place = mix(load_planes(PLANE_GUIDES, x, y), later.place, share);
    both.metal = mix(load_plane(PLANE_GUIDES + 3, x, y), later.metal, share);
    both.guide_variance =
        merged_variance(load_plane(PLANE_GUIDES + 4, x, y), later.guide_variance, share);
    return both;
}

FUNCTION void store_sampled(int x, int y, Sampled taken)
{
    Sampled both = taken;
    if (frames[0].kept > 0.0f)
        both = with_earlier(x, y, taken);
    store_planes(PLANE_SHARP, x, y, both.sharp);
    store_planes(PLANE_GLINT, x, y, both.glint);
    store_planes(PLANE_ALBEDO, x, y, both.albedo);
    store_planes(PLANE_GUIDES, x, y, both.place);
    store_plane(PLANE_GUIDES + 3, x, y, both.metal);
    store_plane(PLANE_GUIDES + 4, x, y, both.guide_variance);
    store_plane(PLANE_NOISE, x, y, both.noise);
    store_planes(PLANE_LIGHT, x, y, both.light);
    store_plane(PLANE_LIGHT + 3, x, y, both.variance);
}

#endif
