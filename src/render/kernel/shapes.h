// Where rays enter primitives, and which way the surface faces there.
#ifndef MB_KERNEL_SHAPES_H
#define MB_KERNEL_SHAPES_H

#include "render/kernel/maths.h"

// A ray that starts inside a solid, or this near to it, passes through.
#define NEAR 1e-4f
// Edges are shaded as if rounded by this many metres, which makes them glint.
#define BEVEL 0.003f
// Polishing leaves a flat face this much steeper at its edges, so that reflections slide across it.
#define BULGE 0.2f

FUNCTION vec3 center_at(int index, float time)
{
    vec3 center = primitives[index].center.xyz;
    if ((primitives[index].flags & FLAG_SHIFTING) == 0)
        return center;
    return center + primitives[index].shift[time < 0.0f ? 0 : 1].xyz * abs(time);
}

FUNCTION vec4 undo_turn(int index, float time)
{
    vec4 whole = primitives[index].turn[time < 0.0f ? 0 : 1];
    return normalize(mix(vec4(0.0f, 0.0f, 0.0f, 1.0f), whole, splat4(abs(time))));
}

FUNCTION vec3 to_local(int index, float time, vec3 v)
{
    if ((primitives[index].flags & FLAG_TURNING) != 0)
        v = rotate(undo_turn(index, time), v);
    return primitives[index].to_local[0].xyz * v.x + primitives[index].to_local[1].xyz * v.y +
           primitives[index].to_local[2].xyz * v.z;
}

FUNCTION vec3 to_world(int index, float time, vec3 v)
{
    v = vec3(dot(primitives[index].to_local[0].xyz, v), dot(primitives[index].to_local[1].xyz, v),
             dot(primitives[index].to_local[2].xyz, v));
    if ((primitives[index].flags & FLAG_TURNING) != 0)
        v = rotate(undo_turn(index, time) * vec4(-1.0f, -1.0f, -1.0f, 1.0f), v);
    return v;
}

FUNCTION vec3 safe_inverse(vec3 v)
{
    return 1.0f / with_signs(max(abs(v), splat3(1e-12f)), v);
}

// The distance to a sphere about the origin, or FAR.
FUNCTION float sphere_entry(vec3 origin, vec3 direction, float radius)
{
    float nearest = -dot(origin, direction);
    vec3 miss = origin + direction * nearest;
    float inside = radius * radius - dot(miss, miss);
    return inside > 0.0f ? nearest - sqrt(inside) : FAR;
}

FUNCTION float box_entry(vec3 origin, vec3 direction, vec3 half_size)
{
    vec3 inverse = safe_inverse(direction);
    vec3 side = with_signs(half_size, direction);
    float entry = largest((-side - origin) * inverse);
    return entry <= smallest((side - origin) * inverse) ? entry : FAR;
}

// A span is the stretch of a ray from x to y, and is empty if x > y.
FUNCTION vec2 cylinder_span(vec2 origin, vec2 direction, float radius)
{
    float inverse = 1.0f / max(dot(direction, direction), 1e-12f);
    float nearest = -dot(origin, direction) * inverse;
    vec2 miss = origin + direction * nearest;
    float inside = radius * radius - dot(miss, miss);
    if (inside <= 0.0f)
        return vec2(FAR, -FAR);
    float reach = sqrt(inside * inverse);
    return vec2(nearest - reach, nearest + reach);
}

// What is left of a span where height + rate * distance is negative.
FUNCTION vec2 clip_span(vec2 span, float height, float rate)
{
    float crossing = -height / max(abs(rate), 1e-12f);
    return rate < 0.0f ? vec2(max(span.x, -crossing), span.y) : vec2(span.x, min(span.y, crossing));
}

// What is left of a span inside a wedge about the x axis that opens toward -side.
FUNCTION vec2 clip_to_wedge(vec2 span, vec3 origin, vec3 direction, vec2 slot, float side)
{
    vec2 upper = vec2(slot.x * side, slot.y);
    vec2 lower = vec2(slot.x * side, -slot.y);
    span = clip_span(span, dot(upper, origin.xy), dot(upper, direction.xy));
    return clip_span(span, dot(lower, origin.xy), dot(lower, direction.xy));
}

FUNCTION bool within(float distance, vec2 span)
{
    return distance >= span.x && distance <= span.y;
}

// A ray can enter a tube's wall from outside, from the bore and from the slot.
FUNCTION vec3 tube_entries(int index, vec3 origin, vec3 direction)
{
    vec4 size = primitives[index].size;
    int flags = primitives[index].flags;
    vec2 body = cylinder_span(origin.xy, direction.xy, size.x);
    if (body.x > body.y)
        return splat3(FAR);
    float reach = size.z + size.w * origin.x;
    float flare = size.w * direction.x;
    vec2 low = clip_span(vec2(-FAR, FAR), -origin.z - reach, -direction.z - flare);
    vec2 high = clip_span(vec2(-FAR, FAR), origin.z - reach, direction.z - flare);
    body = vec2(max(body.x, max(low.x, high.x)), min(body.y, min(low.y, high.y)));
    if (body.x > body.y)
        return splat3(FAR);

    vec2 gap = vec2(FAR, -FAR);
    vec2 slot = primitives[index].slot.xy;
    if ((flags & FLAG_SLOTTED) != 0) {
        // Of the slot and the wall, whichever is the narrower is convex.
        if (slot.y > 0.0f)
            gap = clip_to_wedge(vec2(-FAR, FAR), origin, direction, slot, 1.0f);
        else
            body = clip_to_wedge(body, origin, direction, slot, -1.0f);
    }
    vec2 bore = cylinder_span(origin.xy, direction.xy, size.y);
    bool by_joint = ((flags & FLAG_JOINED_LOW) != 0 && body.x == low.x) ||
                    ((flags & FLAG_JOINED_HIGH) != 0 && body.x == high.x);
    bool outside = body.x <= body.y && !by_joint && !within(body.x, bore) && !within(body.x, gap);
    bool from_bore = within(bore.y, body) && !within(bore.y, gap);
    bool from_slot = gap.x < gap.y && within(gap.y, body) && !within(gap.y, bore);
    return vec3(outside ? body.x : FAR, from_bore ? bore.y : FAR, from_slot ? gap.y : FAR);
}

// Every distance at which a line enters a primitive, behind its origin too; FAR fills the rest.
FUNCTION vec3 entries_of(int index, Ray ray)
{
    vec3 origin = ray.origin - center_at(index, ray.time);
    int shape = primitives[index].shape;
    if (shape == SHAPE_SPHERE)
        return vec3(sphere_entry(origin, ray.direction, primitives[index].size.x), FAR, FAR);
    origin = to_local(index, ray.time, origin);
    vec3 direction = to_local(index, ray.time, ray.direction);
    if (shape == SHAPE_BOX)
        return vec3(box_entry(origin, direction, primitives[index].size.xyz), FAR, FAR);
    return tube_entries(index, origin, direction);
}

// The distance to the first entry ahead, or FAR.
FUNCTION float intersect(int index, Ray ray)
{
    vec3 all = entries_of(index, ray);
    return min(all.x > NEAR ? all.x : FAR,
               min(all.y > NEAR ? all.y : FAR, all.z > NEAR ? all.z : FAR));
}

STRUCT(Spot)
{
    vec3 position, normal;
    vec3 local;      // the position in the primitive's frame
    vec3 bulge;      // what to add to the normal if the part is polished
    float rim;       // distance to the nearest edge
    float curvature; // 1/m
};

FUNCTION Spot box_spot(Spot spot, vec3 half_size, vec3 direction)
{
    vec3 outside = abs(spot.local) - half_size;
    float top = largest(outside);
    float bevel = min(BEVEL, 0.8f * smallest(half_size));
    // A far edge is left sharp: it is mostly a joint, and a glint there would be a broken line.
    vec3 near = clamp(2.0f - 3.0f * with_signs(splat3(1.0f), spot.local) * direction, splat3(1e-3f),
                      splat3(1.0f));
    spot.normal = with_signs(max(outside - top + bevel, splat3(0.0f)) * near, spot.local);
    spot.rim = top + smallest(outside) - (outside.x + outside.y + outside.z);
    spot.bulge = spot.local / half_size * BULGE;
    spot.curvature = 0.0f;
    return spot;
}

FUNCTION Spot tube_spot(Spot spot, int index)
{
    vec4 size = primitives[index].size;
    int flags = primitives[index].flags;
    vec3 at = spot.local;
    float radius = sqrt(max(dot(at.xy, at.xy), 1e-12f));
    bool inner = size.y > 0.0f && 2.0f * radius < size.x + size.y;
    // Leaning the normal with the bend makes an elbow's pieces look like one curve.
    vec3 wall = vec3(at.x, at.y, at.x * at.z * size.w / size.z) / (inner ? -radius : radius);
    vec3 end = vec3(-size.w, 0.0f, at.z < 0.0f ? -1.0f : 1.0f);
    vec2 slot = primitives[index].slot.xy;
    vec3 lip = vec3(-slot.x, at.y < 0.0f ? slot.y : -slot.y, 0.0f);

    bool joined = (flags & (at.z < 0.0f ? FLAG_JOINED_LOW : FLAG_JOINED_HIGH)) != 0;
    bool by_lip = (flags & FLAG_SLOTTED) != 0 && abs(at.y) * slot.x > at.x * slot.y;
    vec3 outside = vec3(inner ? size.y - radius : radius - size.x,
                        joined ? -FAR : dot(end, at) - size.z, by_lip ? dot(lip, at) : -FAR);
    float bevel = min(BEVEL, 0.4f * (size.x - size.y));
    vec3 weights = max(outside - largest(outside) + bevel, splat3(0.0f));
    spot.normal = wall * weights.x + end * weights.y + lip * weights.z;
    spot.rim = -max(outside.y, outside.z);
    spot.bulge = vec3(at.x, at.y, 0.0f) * (BULGE / size.x);
    spot.curvature = 1.0f / size.x;
    return spot;
}

// The place on a box or a tube that a ray reaches after `distance`.
FUNCTION Spot spot_on_part(int index, Ray ray, float distance)
{
    Spot spot;
    spot.position = ray.origin + ray.direction * distance;
    spot.local = to_local(index, ray.time, spot.position - center_at(index, ray.time));
    if (primitives[index].shape == SHAPE_BOX)
        spot = box_spot(spot, primitives[index].size.xyz, to_local(index, ray.time, ray.direction));
    else
        spot = tube_spot(spot, index);
    spot.normal = normalize(to_world(index, ray.time, spot.normal));
    spot.bulge = to_world(index, ray.time, spot.bulge);
    return spot;
}

#endif
