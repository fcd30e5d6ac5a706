// Which way a part's surface faces where a ray meets it.
#ifndef MB_KERNEL_SPOTS_H
#define MB_KERNEL_SPOTS_H

#include "render/kernel/shapes.h"

// All in the primitive's own frame.
STRUCT(Spot)
{
    real3 position;
    real3 normal; // rounded at the edges; of any length
    real rim;     // distance to the nearest edge
};

FUNCTION Spot box_spot(vec3 half_size, real3 position, real3 direction)
{
    real3 outside = abs(position) - spread(half_size);
    real top = largest(outside);
    float bevel = min(BEVEL, 0.8f * smallest(half_size));
    // A far edge is left sharp: it is mostly a joint, and a glint there would be a broken line.
    real3 near = 2.0f - 3.0f * with_signs(triple(1.0f), position) * direction;
    near = min(max(near, triple(1e-3f)), triple(1.0f));
    Spot spot;
    spot.position = position;
    spot.normal = with_signs(max(outside + triple(bevel - top), triple(0.0f)) * near, position);
    spot.rim = top + smallest(outside) - dot(outside, splat3(1.0f));
    return spot;
}

FUNCTION Spot tube_spot(int index, real3 position)
{
    vec4 size = primitives[index].size;
    int flags = primitives[index].flags;
    real x = x_of(position);
    real y = y_of(position);
    real z = z_of(position);
    real radius = sqrt(max(x * x + y * y, 1e-12f));
    mask inner = 2.0f * radius < (size.y > 0.0f ? size.x + size.y : 0.0f);
    // Leaning the normal with the bend makes an elbow's pieces look like one curve.
    real3 wall =
        scaled(real3(x, y, x * z * (size.w / size.z)), 1.0f / choose(inner, -radius, radius));
    real3 end = real3(-size.w, 0.0f, with_sign(1.0f, z));
    real past_end = dot(end, position) - size.z;
    if ((flags & FLAG_JOINED_LOW) != 0)
        past_end = -or_far(z >= 0.0f, -past_end);
    if ((flags & FLAG_JOINED_HIGH) != 0)
        past_end = -or_far(z < 0.0f, -past_end);
    real3 lip = triple(0.0f);
    real past_lip = -FAR;
    if ((flags & FLAG_SLOTTED) != 0) {
        vec4 slot = primitives[index].detail;
        lip = real3(-slot.x, -slot.y * with_sign(1.0f, y), 0.0f);
        past_lip = -or_far(abs(y) * slot.x > x * slot.y, -dot(lip, position));
    }
    real3 outside = real3(choose(inner, size.y - radius, radius - size.x), past_end, past_lip);
    float bevel = min(BEVEL, 0.4f * min(size.x - size.y, 2.0f * size.z));
    real3 weights = max(outside - triple(largest(outside)) + bevel, triple(0.0f));
    Spot spot;
    spot.position = position;
    spot.normal =
        scaled(wall, x_of(weights)) + scaled(end, y_of(weights)) + scaled(lip, z_of(weights));
    spot.rim = -max(past_end, past_lip);
    return spot;
}

// Where a ray in the frame of a box or a tube is after `distance`.
FUNCTION Spot spot_on_part(int index, Ray local, real distance)
{
    real3 position = point_on(local, distance);
    if (primitives[index].shape == SHAPE_BOX)
        return box_spot(primitives[index].size.xyz, position, local.direction);
    return tube_spot(index, position);
}

// A lane that missed may have no normal at all.
FUNCTION real3 world_direction(int index, real time, real3 local)
{
    return normalize(to_world(index, time, local) + 1e-12f);
}

#endif
