// How an opaque surface scatters light: by Lambert's law, or as brushed metal by GGX.
#ifndef MB_KERNEL_SCATTERING_H
#define MB_KERNEL_SCATTERING_H

#include "render/kernel/vectors.h"

// What a clear surface reflects head on.
#define CLEAR_REFLECTANCE 0.04f
// Brushing divides the roughness by this along its strokes, and multiplies it across them.
#define ANISOTROPY 1.5f

// Schlick's weight: 0 head on, 1 at a graze.
FUNCTION real grazing(real cosine)
{
    real away = 1.0f - saturate(cosine);
    real twice = away * away;
    return twice * twice * away;
}

FUNCTION real clear_reflectance(real cosine)
{
    return CLEAR_REFLECTANCE + (1.0f - CLEAR_REFLECTANCE) * grazing(cosine);
}

STRUCT(Coat)
{
    real3 position, normal;
    real3 stroke;   // unit, across the normal: the way that the brush or the grain runs
    real3 color;    // albedo, or a metal's reflectance head on
    real roughness; // GGX alpha
    real sheen;     // what a varnish reflects head on. It shows the softboxes and nothing else.
    real focused;   // the key light that a marble's shell adds to its core, as a cosine
    mask metal;
};

// Along the stroke, across it, and along the normal.
FUNCTION real3 to_coat(Coat coat, real3 v)
{
    return real3(dot(v, coat.stroke), dot(v, cross(coat.normal, coat.stroke)), dot(v, coat.normal));
}

FUNCTION real3 stretch_of(Coat coat)
{
    return real3(coat.roughness * (1.0f / ANISOTROPY), coat.roughness * ANISOTROPY, 1.0f);
}

// A shading normal can lean past the eye.
FUNCTION real3 eye_over(Coat coat, real3 to_eye)
{
    real3 eye = to_coat(coat, to_eye);
    return real3(x_of(eye), y_of(eye), max(z_of(eye), 0.02f));
}

// Twice the cosine over Smith's masking term.
FUNCTION real masking(real3 stretch, real3 v)
{
    real3 stretched = v * stretch;
    return z_of(v) + sqrt(dot(stretched, stretched));
}

FUNCTION real3 gloss_reflectance(Coat coat, real cosine)
{
    real3 head_on = choose(coat.metal, coat.color, triple(coat.sheen));
    return mix(head_on, min(head_on * 8.0f, triple(1.0f)), grazing(cosine));
}

// The density with which sample_gloss picks a direction, 1/sr. Both are in the coat's frame.
FUNCTION real gloss_density(real3 stretch, real3 eye, real3 light)
{
    real3 halfway = eye + light;
    real3 slope = halfway / stretch;
    real facets = square(dot(halfway, halfway)) /
                  (PI * x_of(stretch) * y_of(stretch) * square(dot(slope, slope)) + 1e-20f);
    return 0.5f * facets / masking(stretch, eye);
}

// The share of the light along a direction that no other facet stops.
FUNCTION real unmasked(real3 stretch, real3 light)
{
    return only(z_of(light) > 0.0f, 2.0f * z_of(light) / max(masking(stretch, light), 1e-9f));
}

// The BRDF times the cosine.
FUNCTION real3 evaluate_coat(Coat coat, real3 to_eye, real3 to_light)
{
    real lit = max(dot(coat.normal, to_light), 0.0f);
    real3 value = scaled(coat.color, only(!coat.metal, lit * (1.0f / PI)));
    if (!any_lane(coat.metal || coat.sheen > 0.0f))
        return value;
    real3 stretch = stretch_of(coat);
    real3 eye = eye_over(coat, to_eye);
    real3 light = to_coat(coat, to_light);
    real cosine = sqrt(max(0.5f + 0.5f * dot(eye, light), 0.0f));
    return value + scaled(gloss_reflectance(coat, cosine),
                          gloss_density(stretch, eye, light) * unmasked(stretch, light));
}

// As dense as the cosine to the normal.
FUNCTION real3 sample_lambert(real3 normal, Pair numbers)
{
    return normalize(normal * 1.002f + on_sphere(numbers, -1.0f));
}

// Draws from the visible normals by Dupuy and Benyoub's spherical caps, in the coat's frame.
FUNCTION real3 sample_gloss(real3 stretch, real3 eye, Pair numbers)
{
    real3 seen = normalize(stretch * eye);
    real3 facet = stretch * (on_sphere(numbers, -z_of(seen)) + seen);
    return mirror(-eye, normalize(facet + real3(0.0f, 0.0f, 1e-6f)));
}

STRUCT(Bounce)
{
    real3 direction;
    real3 weight; // the BRDF times the cosine, over the density
};

FUNCTION Bounce sample_coat(Coat coat, real3 to_eye, Pair numbers)
{
    Bounce bounce;
    bounce.direction = sample_lambert(coat.normal, numbers);
    bounce.weight = coat.color;
    if (!any_lane(coat.metal))
        return bounce;
    real3 stretch = stretch_of(coat);
    real3 eye = normalize(eye_over(coat, to_eye));
    real3 light = sample_gloss(stretch, eye, numbers);
    real3 direction = scaled(coat.stroke, x_of(light)) + scaled(coat.normal, z_of(light)) +
                      scaled(cross(coat.normal, coat.stroke), y_of(light));
    real cosine = sqrt(max(0.5f + 0.5f * dot(eye, light), 0.0f));
    bounce.direction = choose(coat.metal, direction, bounce.direction);
    bounce.weight = choose(
        coat.metal, scaled(gloss_reflectance(coat, cosine), unmasked(stretch, light)), coat.color);
    return bounce;
}

#endif
