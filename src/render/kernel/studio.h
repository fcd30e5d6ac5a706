// The light around the machine: four softboxes in a dim room.
#ifndef MB_KERNEL_STUDIO_H
#define MB_KERNEL_STUDIO_H

#include "render/kernel/maths.h"

FUNCTION vec3 sky_radiance(vec3 direction)
{
    float up = max(direction.y, 0.0f);
    float behind = max(1.0f - 26.0f * (1.0f + direction.z), 0.0f);
    return frames[0].sky_base.xyz + frames[0].sky_top.xyz * (up * up * up) +
           frames[0].backdrop.xyz * square(behind) + frames[0].sky_side.xyz * square(direction.x);
}

// The radiance of white under the whole sky.
FUNCTION vec3 sky_light(vec3 normal)
{
    return frames[0].sky_base.xyz + frames[0].sky_top.xyz * (0.095f * square(1.0f + normal.y)) +
           frames[0].sky_side.xyz * (0.25f + 0.25f * square(normal.x));
}

FUNCTION Quad toward_softboxes(vec3 position)
{
    Quad toward;
    toward.x = frames[0].softboxes.center.x - position.x;
    toward.y = frames[0].softboxes.center.y - position.y;
    toward.z = frames[0].softboxes.center.z - position.z;
    return toward;
}

// From the middle of the machine.
FUNCTION vec3 toward_key(void)
{
    return -vec3(frames[0].softboxes.normal.x.x, frames[0].softboxes.normal.y.x,
                 frames[0].softboxes.normal.z.x);
}

FUNCTION vec4 softbox_areas(void)
{
    return 4.0f * frames[0].softboxes.half_width * frames[0].softboxes.half_height;
}

// The radiance of white under the unshadowed softboxes. `wrap` lets light reach round the back.
FUNCTION vec3 softbox_light(vec3 position, vec3 normal, float wrap)
{
    Quad toward = toward_softboxes(position);
    vec4 squared = quads_dot(toward, toward);
    vec4 emitted = max(-quads_dot(toward, frames[0].softboxes.normal), splat4(0.0f));
    vec4 received = max(mix(quad_dot(toward, normal), sqrt(squared), splat4(wrap)), splat4(0.0f));
    return quad_sum(frames[0].softboxes.radiance,
                    softbox_areas() * emitted * received / (PI * squared * squared));
}

STRUCT(SoftboxView)
{
    vec4 cover;    // the share of the beam that lands on each
    vec4 distance; // to its plane
    vec4 cosine;
};

// The share of a stretch 2 * blur long about `offset` that lies within `reach` of 0.
FUNCTION vec4 overlap(vec4 offset, vec4 reach, vec4 blur)
{
    vec4 narrower = min(reach, blur);
    vec4 ramp = clamp((reach + blur - abs(offset)) / (2.0f * narrower), splat4(0.0f), splat4(1.0f));
    return ramp * ramp * (3.0f - 2.0f * ramp) * narrower / blur;
}

// What a beam that spreads by `blur` radians sees of the softboxes.
FUNCTION SoftboxView view_softboxes(vec3 origin, vec3 direction, float blur)
{
    Quad toward = toward_softboxes(origin);
    SoftboxView view;
    view.cosine = max(-quad_dot(frames[0].softboxes.normal, direction), splat4(1e-3f));
    view.distance =
        max(-quads_dot(toward, frames[0].softboxes.normal), splat4(1e-3f)) / view.cosine;
    vec4 across = quad_dot(frames[0].softboxes.across, direction) * view.distance -
                  quads_dot(toward, frames[0].softboxes.across);
    vec4 up = quad_dot(frames[0].softboxes.up, direction) * view.distance -
              quads_dot(toward, frames[0].softboxes.up);
    vec4 spread = view.distance * blur;
    view.cover = overlap(across, frames[0].softboxes.half_width, spread) *
                 overlap(up, frames[0].softboxes.half_height, spread) *
                 clamp(view.cosine * 8.0f - 0.01f, splat4(0.0f), splat4(1.0f));
    return view;
}

// The whole studio as a mirror that blurs by `blur` radians shows it, with nothing in the way.
FUNCTION vec3 studio_radiance(vec3 origin, vec3 direction, float blur)
{
    return sky_radiance(direction) +
           quad_sum(frames[0].softboxes.radiance, view_softboxes(origin, direction, blur).cover);
}

// The way to one point of a lamp.
STRUCT(LampSample)
{
    vec3 direction;
    float distance;
    float solid_angle; // that the lamp would fill if all of it were like this point
};

FUNCTION LampSample sample_lamp(int lamp, vec3 position, vec2 numbers)
{
    vec3 across = lamps[lamp].across.xyz;
    vec3 up = lamps[lamp].up.xyz;
    vec3 toward = lamps[lamp].center.xyz + across * (2.0f * numbers.x - 1.0f) +
                  up * (2.0f * numbers.y - 1.0f) - position;
    LampSample way;
    way.distance = max(length(toward), 1e-6f);
    way.direction = toward / way.distance;
    way.solid_angle = -4.0f * dot(cross(across, up), way.direction) / square(way.distance);
    return way;
}

#endif
