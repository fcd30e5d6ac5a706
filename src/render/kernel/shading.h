// Traces light to what a camera ray sees.
#ifndef MB_KERNEL_SHADING_H
#define MB_KERNEL_SHADING_H

#include "render/kernel/paths.h"
#include "render/kernel/view.h"

// No sample of a coat is brighter than this, which is already white.
#define BRIGHTEST_SAMPLE 8.0f
// Less radiance than this from a lesser softbox is traced in only every other sample of final.
#define FAINT_LIGHT 0.06f
// The radiance that stands in for light which has bounced around the cabinet.
#define GUESSED_LIGHT vec3(0.2f, 0.16f, 0.13f)
// Added to a coat's roughness, this stands in for the size of a softbox.
#define POINT_ROUGHNESS 0.03f

// Radiance that reaches the camera.
STRUCT(Indirect)
{
    real3 coat;
    real3 shell; // mirrored in a marble, without the highlights
};

FUNCTION real3 toward_camera(View view, real3 light)
{
    return scaled(light, view.share * BRIGHTEST_SAMPLE / max(largest(light), BRIGHTEST_SAMPLE));
}

// The radiance that reaches the camera from the softboxes by way of the coat.
FUNCTION real3 direct_light(View view, Ray ray, Dice dice, mask wanted)
{
    if (!any_lane(wanted))
        return triple(0.0f);
    real3 to_eye = -ray.direction;
    real3 sum = triple(0.0f);
    ray.origin = view.coat.position;
    bool points = BOUNCE == BOUNCE_GUESSED;
    view.coat.roughness += points ? POINT_ROUGHNESS : 0.0f;
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        LampSample way =
            sample_softbox(i, ray.origin, points ? pair(0.5f, 0.5f) : roll(dice, PAIR_LAMPS + i));
        real3 value = evaluate_coat(view.coat, to_eye, way.direction);
        if (i == 0)
            value += scaled(view.coat.color, view.coat.focused * (1.0f / PI));
        value *= spread(frames[0].studio.softboxes[i].radiance.xyz) * triple(way.solid_angle);
        if (i > 0 && BOUNCE == BOUNCE_CACHED)
            value = choose(largest(value) < FAINT_LIGHT, value * every_other(dice), value);
        mask lanes = wanted && largest(value) > 0.0f;
        ray.direction = way.direction;
        sum += only3(lanes && !any_hit(ray, lanes), value);
    }
    return toward_camera(view, sum);
}

FUNCTION real3 incoming(Ray ray, mask lanes, Dice dice)
{
    if (!any_lane(lanes))
        return triple(0.0f);
    if (BOUNCE == BOUNCE_GUESSED)
        return scaled(0.6f * sky_radiance(ray.direction) + spread(GUESSED_LIGHT),
                      only(lanes, recess_light(ray.origin)));
    if (BOUNCE == BOUNCE_CACHED)
        return trace_to_cache(ray, lanes);
    return trace_path(ray, lanes, dice);
}

FUNCTION Bounce bounce_off(Coat coat, real3 direction, Dice dice)
{
    if (BOUNCE != BOUNCE_GUESSED)
        return sample_coat(coat, -direction, roll(dice, PAIR_BOUNCE));
    Bounce bounce;
    bounce.direction = choose(coat.metal, mirror(direction, coat.normal), coat.normal);
    bounce.weight = coat.color;
    return bounce;
}

// By way of anything but a softbox or the light cache at the coat itself.
FUNCTION Indirect indirect_light(View view, Ray ray, Dice dice)
{
    real3 light = triple(0.0f);
    real3 mirrored = triple(0.0f);
    mask shells = view.shell > 0.0f;
    mask bouncing = BOUNCE == BOUNCE_CACHED ? view.coat.metal : view.share > 0.0f;
    if (any_lane(bouncing)) {
        Bounce bounce = bounce_off(view.coat, ray.direction, dice);
        bouncing = bouncing && largest(bounce.weight) > 0.0f;
        // Shells in lanes that do not bounce go along for the ride.
        mask riding = shells && !bouncing;
        ray.origin = choose(riding, view.mirrored.origin, view.coat.position);
        ray.direction = choose(riding, view.mirrored.direction, bounce.direction);
        real3 found = incoming(ray, bouncing || riding, dice);
        light += only3(bouncing, bounce.weight * found);
        mirrored = only3(riding, found);
        shells = shells && bouncing;
    }
    Indirect result;
    result.coat = toward_camera(view, light);
    result.shell = scaled(mirrored + incoming(view.mirrored, shells, dice), view.shell);
    return result;
}

#endif
