// Traces light to what a camera ray sees.
#ifndef MB_KERNEL_SHADING_H
#define MB_KERNEL_SHADING_H

#include "render/kernel/paths.h"
#include "render/kernel/view.h"

// No sample of a coat is brighter than this, which is already white.
#define BRIGHTEST_SAMPLE 8.0f
// The radiance that stands in for light which has bounced around the cabinet.
#define GUESSED_LIGHT vec3(0.2f, 0.16f, 0.13f)

// Radiance that reaches the camera.
STRUCT(Shade)
{
    real3 coat;
    real3 shell; // mirrored in a marble, without the highlights
};

FUNCTION real3 direct_light(View view, Ray ray, Dice dice)
{
    real3 to_eye = -ray.direction;
    real3 sum = triple(0.0f);
    ray.origin = view.coat.position;
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        LampSample way = sample_softbox(i, ray.origin, roll(dice, PAIR_LAMPS + i));
        real3 value = evaluate_coat(view.coat, to_eye, way.direction);
        if (i == 0)
            value += scaled(view.coat.color, view.coat.focused * (1.0f / PI));
        mask lanes = view.share * largest(value) > 0.0f;
        ray.direction = way.direction;
        sum += scaled(value * spread(frames[0].studio.softboxes[i].radiance.xyz),
                      only(!any_hit(ray, lanes), way.solid_angle));
    }
    return sum;
}

FUNCTION real3 incoming(Ray ray, mask lanes, Dice dice)
{
    if (!any_lane(lanes))
        return triple(0.0f);
    if (frames[0].bounce == BOUNCE_GUESSED)
        return scaled(0.6f * sky_radiance(ray.direction) + spread(GUESSED_LIGHT),
                      only(lanes, recess_light(ray.origin)));
    if (frames[0].bounce == BOUNCE_CACHED)
        return trace_to_cache(ray, lanes);
    return trace_path(ray, lanes, dice);
}

FUNCTION real3 bounced_light(View view, Ray ray, Dice dice)
{
    real3 light = view.coat.color * view.cached;
    mask lanes = frames[0].bounce == BOUNCE_CACHED ? view.coat.metal : view.share > 0.0f;
    if (!any_lane(lanes))
        return light;
    Bounce bounce;
    if (frames[0].bounce == BOUNCE_GUESSED) {
        bounce.direction =
            choose(view.coat.metal, mirror(ray.direction, view.coat.normal), view.coat.normal);
        bounce.weight = view.coat.color;
    } else {
        bounce = sample_coat(view.coat, -ray.direction, roll(dice, PAIR_BOUNCE));
    }
    ray.origin = view.coat.position;
    ray.direction = bounce.direction;
    return light + bounce.weight * incoming(ray, lanes && largest(bounce.weight) > 0.0f, dice);
}

FUNCTION Shade shade(View view, Ray ray, Dice dice)
{
    Shade result;
    result.coat = triple(0.0f);
    if (any_lane(view.share > 0.0f)) {
        real3 light = direct_light(view, ray, dice) + bounced_light(view, ray, dice);
        result.coat =
            scaled(light, view.share * BRIGHTEST_SAMPLE / max(largest(light), BRIGHTEST_SAMPLE));
    }
    result.shell = scaled(incoming(view.mirrored, view.shell > 0.0f, dice), view.shell);
    return result;
}

#endif
