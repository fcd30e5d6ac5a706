// Where rays enter primitives.
#ifndef MB_KERNEL_SHAPES_H
#define MB_KERNEL_SHAPES_H

#include "render/kernel/vectors.h"

// A ray that starts inside a solid, or this near to it, passes through.
#define NEAR 3e-4f

FUNCTION real3 center_at(int index, real time)
{
    real3 center = spread(primitives[index].center.xyz);
    if ((primitives[index].flags & FLAG_SHIFTING) == 0)
        return center;
    return center + scaled(spread(primitives[index].shift[0].xyz), max(-time, 0.0f)) +
           scaled(spread(primitives[index].shift[1].xyz), max(time, 0.0f));
}

// Undoes how far it has turned since the middle of the exposure, or with `way` -1 does it.
FUNCTION real3 unturn(int index, real time, real3 v, float way)
{
    if ((primitives[index].flags & FLAG_TURNING) == 0)
        return v;
    vec4 opening = primitives[index].turn[0];
    vec4 closing = primitives[index].turn[1];
    real before = max(-time, 0.0f);
    real after = max(time, 0.0f);
    real3 axis = scaled(spread(opening.xyz), before) + scaled(spread(closing.xyz), after);
    real w = way * (1.0f + (opening.w - 1.0f) * before + (closing.w - 1.0f) * after);
    real3 twice = scaled(cross(axis, v), 2.0f / (w * w + dot(axis, axis)));
    return v + scaled(twice, w) + cross(axis, twice);
}

FUNCTION real3 to_local(int index, real time, real3 v)
{
    v = unturn(index, time, v, 1.0f);
    return scaled(spread(primitives[index].to_local[0].xyz), x_of(v)) +
           scaled(spread(primitives[index].to_local[1].xyz), y_of(v)) +
           scaled(spread(primitives[index].to_local[2].xyz), z_of(v));
}

FUNCTION real3 to_world(int index, real time, real3 v)
{
    return unturn(index, time,
                  real3(dot(v, primitives[index].to_local[0].xyz),
                        dot(v, primitives[index].to_local[1].xyz),
                        dot(v, primitives[index].to_local[2].xyz)),
                  -1.0f);
}

FUNCTION Ray local_ray(int index, Ray ray)
{
    ray.origin = to_local(index, ray.time, ray.origin - center_at(index, ray.time));
    ray.direction = to_local(index, ray.time, ray.direction);
    return ray;
}

FUNCTION real safe_inverse(real x)
{
    return 1.0f / with_sign(max(abs(x), 1e-12f), x);
}

FUNCTION real3 safe_inverses(real3 v)
{
    return real3(safe_inverse(x_of(v)), safe_inverse(y_of(v)), safe_inverse(z_of(v)));
}

FUNCTION real or_far(mask found, real distance)
{
    real far = FAR;
    return choose(found, distance, far);
}

FUNCTION real sphere_entry(real3 origin, real3 direction, float radius)
{
    real nearest = -dot(origin, direction);
    real3 miss = origin + scaled(direction, nearest);
    real inside = radius * radius - dot(miss, miss);
    return or_far(inside > 0.0f, nearest - sqrt(max(inside, 0.0f)));
}

FUNCTION real box_entry(Ray ray, vec3 half_size)
{
    real3 inverse = safe_inverses(ray.direction);
    real3 middle = -ray.origin * inverse;
    real3 reach = spread(half_size) * abs(inverse);
    real entry = largest(middle - reach);
    return or_far(entry <= smallest(middle + reach), entry);
}

// A span is the stretch of a ray from u to v, and is empty if u > v.
FUNCTION Pair overlap(Pair a, Pair b)
{
    return pair(max(a.u, b.u), min(a.v, b.v));
}

FUNCTION mask within(real distance, Pair span)
{
    return distance >= span.u && distance <= span.v;
}

// Where height + rate * distance is negative.
FUNCTION Pair span_below(real height, real rate)
{
    real crossing = -height * safe_inverse(rate);
    mask rising = with_sign(1.0f, rate) > 0.0f;
    return pair(-or_far(!rising, -crossing), or_far(rising, crossing));
}

// Inside a wedge about the x axis that opens toward -side.
FUNCTION Pair span_in_wedge(Ray ray, vec4 slot, float side)
{
    vec3 upper = vec3(slot.x * side, slot.y, 0.0f);
    vec3 lower = vec3(slot.x * side, -slot.y, 0.0f);
    return overlap(span_below(dot(ray.origin, upper), dot(ray.direction, upper)),
                   span_below(dot(ray.origin, lower), dot(ray.direction, lower)));
}

// How a ray passes the local z axis.
STRUCT(Passing)
{
    real distance; // along the ray, to where it is nearest
    real miss;     // the square of how near
    real slowness; // the square of the ray's length for each unit that it moves across the axis
};

FUNCTION Passing pass_axis(Ray ray)
{
    real x = x_of(ray.direction);
    real y = y_of(ray.direction);
    Passing passing;
    passing.slowness = 1.0f / max(x * x + y * y, 1e-12f);
    passing.distance = -(x_of(ray.origin) * x + y_of(ray.origin) * y) * passing.slowness;
    passing.miss = square(x_of(ray.origin) + x * passing.distance) +
                   square(y_of(ray.origin) + y * passing.distance);
    return passing;
}

FUNCTION Pair span_in_cylinder(Passing passing, float radius)
{
    real inside = radius * radius - passing.miss;
    real reach = -or_far(inside > 0.0f, -sqrt(max(inside, 0.0f) * passing.slowness));
    return pair(passing.distance - reach, passing.distance + reach);
}

// A ray can enter a tube's wall from outside, from the bore and from the slot.
FUNCTION real3 tube_entries(int index, Ray ray, Passing passing)
{
    vec4 size = primitives[index].size;
    if (!any_lane(passing.miss < size.x * size.x))
        return triple(FAR);
    int flags = primitives[index].flags;
    real reach = size.z + size.w * x_of(ray.origin);
    real flare = size.w * x_of(ray.direction);
    Pair low = span_below(-z_of(ray.origin) - reach, -z_of(ray.direction) - flare);
    Pair high = span_below(z_of(ray.origin) - reach, z_of(ray.direction) - flare);
    Pair body = overlap(span_in_cylinder(passing, size.x), overlap(low, high));
    if (size.y == 0.0f || !any_lane(body.u <= body.v))
        return real3(or_far(body.u <= body.v, body.u), FAR, FAR);

    Pair gap = pair(FAR, -FAR);
    vec4 slot = primitives[index].detail;
    if ((flags & FLAG_SLOTTED) != 0) {
        // Of the slot and the wall, whichever is the narrower is convex.
        if (slot.y > 0.0f)
            gap = span_in_wedge(ray, slot, 1.0f);
        else
            body = overlap(body, span_in_wedge(ray, slot, -1.0f));
    }
    Pair bore = span_in_cylinder(passing, size.y);
    mask outside = body.u <= body.v && !within(body.u, bore) && !within(body.u, gap);
    if ((flags & FLAG_JOINED_LOW) != 0)
        outside = outside && body.u != low.u;
    if ((flags & FLAG_JOINED_HIGH) != 0)
        outside = outside && body.u != high.u;
    mask from_bore = within(bore.v, body) && !within(bore.v, gap);
    mask from_slot = gap.u < gap.v && within(gap.v, body) && !within(gap.v, bore);
    return real3(or_far(outside, body.u), or_far(from_bore, bore.v), or_far(from_slot, gap.v));
}

FUNCTION real ahead(real distance)
{
    return or_far(distance > NEAR, distance);
}

// The distance to the first entry ahead, or FAR.
FUNCTION real intersect(int index, Ray ray)
{
    int shape = primitives[index].shape;
    vec4 size = primitives[index].size;
    if (shape == SHAPE_SPHERE)
        return ahead(sphere_entry(ray.origin - center_at(index, ray.time), ray.direction, size.x));
    ray = local_ray(index, ray);
    if (shape == SHAPE_BOX)
        return ahead(box_entry(ray, size.xyz));
    real3 found = tube_entries(index, ray, pass_axis(ray));
    return min(ahead(x_of(found)), min(ahead(y_of(found)), ahead(z_of(found))));
}

#endif
