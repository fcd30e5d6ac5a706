// Reads the light cache: six charts around each part, and a probe in each marble.
#ifndef MB_KERNEL_CACHE_H
#define MB_KERNEL_CACHE_H

#include "render/kernel/shapes.h"

// Spherical harmonics whose squares average 1. A loop over them unrolls.
FUNCTION real harmonic(int term, real3 normal)
{
    real x = x_of(normal);
    real y = y_of(normal);
    real z = z_of(normal);
    real one = 1.0f;
    if (term < 4)
        return term == 0 ? one : 1.7320508f * (term == 1 ? x : (term == 2 ? y : z));
    if (term < 7)
        return 3.8729833f * (term == 4 ? x * y : (term == 5 ? y * z : z * x));
    return term == 7 ? 1.9364917f * (x * x - y * y) : 3.3541020f * z * z - 1.1180340f;
}

FUNCTION real3 probe_light(int first, real3 normal)
{
    real3 sum = triple(0.0f);
    UNROLLED
    for (int term = 0; term < PROBE_TERMS; term++)
        sum += scaled(spread(texels[first + term].xyz), harmonic(term, normal));
    return max(sum, triple(0.0f));
}

// Puts a face's axis last, after the two that its chart runs along.
FUNCTION real3 face_order(real3 v, int axis)
{
    if (axis == 2)
        return v;
    return axis == 0 ? real3(y_of(v), z_of(v), x_of(v)) : real3(z_of(v), x_of(v), y_of(v));
}

// Its half sizes.
FUNCTION vec3 chart_box(int index)
{
    vec3 size = primitives[index].size.xyz;
    return primitives[index].shape == SHAPE_BOX ? size : size.xxz;
}

// `at` runs from 0 to 1 each way.
FUNCTION real3 chart_light(Chart chart, int layer_start, real3 at)
{
    real x = clamp(x_of(at), 0.0f, 0.9999f) * to_float(chart.width - 1);
    real y = clamp(y_of(at), 0.0f, 0.9999f) * to_float(chart.height - 1);
    whole low = layer_start + chart.first + to_whole(y) * chart.width + to_whole(x);
    whole high = low + chart.width;
    return mix(mix(gather(texels, low), gather(texels, low + 1), fraction(x)),
               mix(gather(texels, high), gather(texels, high + 1), fraction(x)), fraction(y));
}

// At a point of a primitive, given in its own frame, whose normal in world space is `normal`.
FUNCTION real3 cached_light(int index, int layer, real3 local, real3 normal, mask lanes)
{
    int chart = primitives[index].chart;
    int layer_start = layer * frames[0].texel_count;
    if (charts[chart].face == FACE_ROUND)
        return probe_light(layer_start + charts[chart].first, normal);
    vec3 size = chart_box(index);
    real3 outside = abs(local) - spread(size);
    if (primitives[index].shape == SHAPE_TUBE) {
        // A point of the wall goes straight out to the box.
        real x = x_of(local);
        real y = y_of(local);
        real to_box = size.x / max(max(abs(x), abs(y)), 1e-6f);
        real3 on_box = real3(x * to_box, y * to_box, z_of(local));
        local = choose(z_of(outside) < -NEAR, on_box, local);
        outside = abs(local) - spread(size);
    }
    real3 at = local * spread(0.5f / size) + 0.5f;
    real top = largest(outside);
    real face = choose(z_of(outside) == top, 4.5f + z_of(at),
                       choose(y_of(outside) == top, 2.5f + y_of(at), 0.5f + x_of(at)));
    whole faces = clamp(to_whole(face), 0, 5);
    real3 light = triple(0.0f);
    while (any_lane(lanes)) {
        int next = first_lane(faces, lanes);
        real3 found = chart_light(charts[chart + next], layer_start, face_order(at, next / 2));
        light = choose(faces == next, found, light);
        lanes = lanes && faces != next;
    }
    return light;
}

#endif
