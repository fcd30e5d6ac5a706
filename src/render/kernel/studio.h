// The light around the machine: two softboxes in a dim room with a few glowing walls.
#ifndef MB_KERNEL_STUDIO_H
#define MB_KERNEL_STUDIO_H

#include "render/kernel/shapes.h"

// A softbox's diffuser fades over this many radians at its edges.
#define SOFTBOX_EDGE 0.02f

// Without the softboxes.
FUNCTION real3 sky_radiance(real3 direction)
{
    real3 sum = spread(frames[0].studio.sky.xyz);
    for (int i = 0; i < GLOW_COUNT; i++) {
        vec4 middle = frames[0].studio.glows[i].direction;
        real near = max(dot(direction, middle.xyz * middle.w) + (1.0f - middle.w), 0.0f);
        sum += scaled(spread(frames[0].studio.glows[i].radiance.xyz), near * near);
    }
    return sum;
}

// The share of the sky's light that gets this deep into the cabinet, where that is not traced.
FUNCTION real recess_light(real3 position)
{
    vec4 recess = frames[0].studio.recess;
    return 0.3f + 0.7f * saturate((z_of(position) - recess.x) * (1.0f / (recess.y - recess.x)));
}

// The share of a stretch 2 * blur long about `offset` that lies within `reach` of 0.
FUNCTION real share_within(real offset, float reach, real blur)
{
    real narrower = min(blur, reach);
    return smoothstep(0.0f, 2.0f * narrower, reach + blur - abs(offset)) * narrower / blur;
}

// The softboxes as a mirror shows them along a ray that spreads by `blur` radians.
FUNCTION real3 highlights(Ray ray, real blur, mask lanes)
{
    real3 sum = triple(0.0f);
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        Lamp lamp = frames[0].studio.softboxes[i];
        real cosine = -dot(ray.direction, lamp.normal.xyz);
        if (!any_lane(lanes && cosine > 0.8f - blur))
            continue;
        real3 offset = ray.origin - spread(lamp.center.xyz);
        real distance = dot(offset, lamp.normal.xyz) / max(cosine, 0.1f);
        offset += scaled(ray.direction, distance);
        real soft = abs(distance) * (blur + SOFTBOX_EDGE) + 1e-6f;
        real cover = share_within(dot(offset, lamp.across.xyz), lamp.across.w, soft) *
                     share_within(dot(offset, lamp.up.xyz), lamp.up.w, soft);
        mask seen = lanes && cosine > 0.8f - blur && cover > 0.0f;
        if (any_lane(seen))
            sum += scaled(spread(lamp.radiance.xyz), only(seen && !any_hit(ray, seen), cover));
    }
    return sum;
}

// The way to one point of a softbox.
STRUCT(LampSample)
{
    real3 direction;
    real solid_angle; // that the softbox would fill if all of it were like this point
};

FUNCTION LampSample sample_softbox(int index, real3 position, Pair numbers)
{
    Lamp lamp = frames[0].studio.softboxes[index];
    real3 toward = spread(lamp.center.xyz) - position +
                   scaled(spread(lamp.across.xyz), (2.0f * numbers.u - 1.0f) * lamp.across.w) +
                   scaled(spread(lamp.up.xyz), (2.0f * numbers.v - 1.0f) * lamp.up.w);
    real nearness = 1.0f / sqrt(dot(toward, toward));
    LampSample way;
    way.direction = scaled(toward, nearness);
    way.solid_angle = max(-dot(way.direction, lamp.normal.xyz), 0.0f) * square(nearness) *
                      (4.0f * lamp.across.w * lamp.up.w);
    return way;
}

// In proportion to their power.
FUNCTION int pick_softbox(float number)
{
    int index = 0;
    for (; index < SOFTBOX_COUNT - 1; index++) {
        number -= frames[0].studio.softboxes[index].radiance.w;
        if (number < 0.0f)
            break;
    }
    return index;
}

#endif
