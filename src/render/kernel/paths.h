// The path tracer. Softboxes are reached by shadow rays alone, and everything else by bouncing.
// Past the surface that the camera sees, all is matte and plain, and glass is left out.
#ifndef MB_KERNEL_PATHS_H
#define MB_KERNEL_PATHS_H

#include "render/kernel/cache.h"
#include "render/kernel/dice.h"
#include "render/kernel/marble.h"
#include "render/kernel/spots.h"
#include "render/kernel/studio.h"

#define MAX_BOUNCES 24
// A metal seen in a reflection gives back this share of its colour. The rest is a glint elsewhere.
#define MATTE_METAL 0.7f

// What a path meets.
STRUCT(Matte)
{
    real3 position, normal, albedo;
    real3 radiance; // that it emits, with what it reflects if that is cached
};

FUNCTION Matte matte_of(int index, Ray ray, real distance, mask lanes, bool cached)
{
    int finish = primitives[index].finish;
    Matte matte;
    matte.albedo =
        spread(primitives[index].color.xyz * (finish == FINISH_METAL ? MATTE_METAL : 1.0f));
    matte.radiance = triple(0.0f);
    matte.position = point_on(ray, distance);
    real3 local = triple(0.0f);
    if (finish == FINISH_MARBLE) {
        Dive dive = dive_into(index, ray, distance);
        matte.position = core_position(index, dive);
        matte.normal = dive.core;
    } else {
        Spot spot = spot_on_part(index, local_ray(index, ray), distance);
        matte.normal = world_direction(index, ray.time, spot.normal);
        local = spot.position;
    }
    if (finish == FINISH_LED) {
        matte.radiance = matte.albedo;
        matte.albedo = triple(0.0f);
    } else if (cached) {
        matte.radiance = matte.albedo * cached_light(index, LAYER_LIT, local, matte.normal, lanes);
    }
    return matte;
}

// Lanes that miss meet the sky.
FUNCTION Matte meet(Ray ray, mask lanes, bool cached)
{
    Hit hit = closest_hit(ray, lanes);
    Matte all;
    all.position = ray.origin;
    all.normal = ray.direction;
    all.albedo = triple(0.0f);
    all.radiance = sky_radiance(ray.direction);
    mask left = lanes && hit.primitive != NOTHING;
    while (any_lane(left)) {
        int index = first_lane(hit.primitive, left);
        mask these = hit.primitive == index;
        Matte one = matte_of(index, ray, only(these, hit.distance), these, cached);
        all.position = choose(these, one.position, all.position);
        all.normal = choose(these, one.normal, all.normal);
        all.albedo = choose(these, one.albedo, all.albedo);
        all.radiance = choose(these, one.radiance, all.radiance);
        left = left && !these;
    }
    return all;
}

// The radiance of white under one softbox, at a ray's origin and facing along it.
FUNCTION real3 light_on_white(Ray site, mask lanes, int softbox, Pair numbers)
{
    LampSample way = sample_softbox(softbox, site.origin, numbers);
    real cosine = dot(site.direction, way.direction);
    site.direction = way.direction;
    lanes = lanes && cosine > 0.0f;
    return scaled(spread(frames[0].studio.softboxes[softbox].radiance.xyz * (1.0f / PI)),
                  only(lanes && !any_hit(site, lanes), cosine * way.solid_angle));
}

// The radiance that comes back along a ray, but for the softboxes themselves.
ROUTINE real3 trace_path(Ray ray, mask lanes, Dice dice)
{
    real3 sum = triple(0.0f);
    real3 weight = only3(lanes, triple(1.0f));
    for (int bounce = 0; bounce < MAX_BOUNCES && any_lane(lanes); bounce++) {
        int pairs = PAIR_PATH + 4 * bounce;
        Matte matte = meet(ray, lanes, false);
        sum += weight * matte.radiance;
        weight *= matte.albedo;
        lanes = largest(weight) > 0.0f;
        if (!any_lane(lanes))
            break;
        ray.origin = matte.position;
        ray.direction = matte.normal;
        int softbox = pick_softbox(roll_together(dice, pairs));
        sum += weight * light_on_white(ray, lanes, softbox, roll(dice, pairs + 1)) *
               (1.0f / frames[0].studio.softboxes[softbox].radiance.w);
        ray.direction = sample_lambert(matte.normal, roll(dice, pairs + 2));
        // Russian roulette, with one number for all lanes so that they end together.
        real survival = min(largest(weight) * 1.5f, 0.9f);
        lanes = survival > roll_together(dice, pairs + 3);
        weight = scaled(weight, only(lanes, 1.0f / max(survival, 1e-9f)));
    }
    return sum;
}

// The same, ending in the light cache at the first thing that the ray meets.
ROUTINE real3 trace_to_cache(Ray ray, mask lanes)
{
    return only3(lanes, meet(ray, lanes, true).radiance);
}

#endif
