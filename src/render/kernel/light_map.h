// The light that reaches the fixed, opaque boxes past all fixed parts, traced once for a whole
// film.
#ifndef MB_KERNEL_LIGHT_MAP_H
#define MB_KERNEL_LIGHT_MAP_H

#include "render/kernel/shapes.h"
#include "render/kernel/studio.h"

// Rays for each texel toward each softbox, and twice as many toward the sky.
#define LIGHT_MAP_RAYS 8
// Whatever is nearer than this many metres darkens a corner.
#define CORNER_REACH 0.6f
// The radiance that stands in for light which has bounced around the cabinet.
#define BOUNCED_LIGHT vec3(0.2f, 0.16f, 0.13f)

// Puts a face's axis last, after the two that its chart runs along.
FUNCTION vec3 face_order(vec3 v, int axis)
{
    return axis == 0 ? v.yzx : (axis == 1 ? v.zxy : v);
}

// Point `i` of a lattice of which each texel in a 3x3 block takes a different ninth.
FUNCTION vec2 lattice_point(int i, int count, int x, int y)
{
    float place = to_float(i) + interleaved(x, y);
    return vec2(fract(place * 9.0f * 0.618034f), place / to_float(count));
}

ROUTINE void trace_texel_pass(int chart_index, int x, int y)
{
    Chart chart = charts[chart_index];
    int axis = chart.face / 2;
    int inverse = axis == 2 ? 2 : 1 - axis;
    float side = to_float(chart.face % 2 * 2 - 1);
    vec3 unit = vec3(to_float(2 * x) / to_float(chart.width - 1) - 1.0f,
                     to_float(2 * y) / to_float(chart.height - 1) - 1.0f, side);
    vec3 local = face_order(unit, inverse) * primitives[chart.primitive].size.xyz;
    vec3 normal = to_world(chart.primitive, 0.0f, face_order(vec3(0.0f, 0.0f, side), inverse));
    Ray ray;
    ray.origin = primitives[chart.primitive].center.xyz + to_world(chart.primitive, 0.0f, local);
    ray.time = 0.0f;

    vec3 light = splat3(0.0f);
    for (int lamp = 0; lamp < 4; lamp++) {
        for (int i = 0; i < LIGHT_MAP_RAYS; i++) {
            LampSample way = sample_lamp(lamp, ray.origin, lattice_point(i, LIGHT_MAP_RAYS, x, y));
            ray.direction = way.direction;
            float cosine = dot(normal, way.direction);
            if (cosine > 0.0f && way.solid_angle > 0.0f && !any_hit(ray, way.distance))
                light += lamps[lamp].radiance.xyz * (cosine * way.solid_angle / PI);
        }
    }
    for (int i = 0; i < 2 * LIGHT_MAP_RAYS; i++) {
        ray.direction = cosine_direction(normal, lattice_point(i, 2 * LIGHT_MAP_RAYS, x, y));
        if (!any_hit(ray, CORNER_REACH))
            light += 0.5f * (0.5f * sky_radiance(ray.direction) + BOUNCED_LIGHT);
    }
    raw_texels[chart.first + y * chart.width + x] = extend(light / to_float(LIGHT_MAP_RAYS), 0.0f);
}

// Averages a 3x3 block, which together has traced the whole lattice.
ROUTINE void smooth_texel_pass(int chart_index, int x, int y)
{
    Chart chart = charts[chart_index];
    int corner = chart.first + clamp(y - 1, 0, chart.height - 3) * chart.width +
                 clamp(x - 1, 0, chart.width - 3);
    vec4 sum = splat4(0.0f);
    for (int i = 0; i < 9; i++)
        sum += raw_texels[corner + i / 3 * chart.width + i % 3];
    texels[chart.first + y * chart.width + x] = sum / 9.0f;
}

// The radiance of white at a point of a box that has charts.
FUNCTION vec3 mapped_light(int index, vec3 local)
{
    vec3 size = primitives[index].size.xyz;
    vec3 outside = abs(local) - size;
    int axis = outside.z >= max(outside.x, outside.y) ? 2 : (outside.y >= outside.x ? 1 : 0);
    vec3 unit = clamp(face_order(local / size, axis) * 0.5f + 0.5f, splat3(0.0f), splat3(0.9999f));
    Chart chart = charts[primitives[index].link + 2 * axis + (unit.z > 0.5f ? 1 : 0)];
    float x = unit.x * to_float(chart.width - 1);
    float y = unit.y * to_float(chart.height - 1);
    int low = chart.first + to_int(y) * chart.width + to_int(x);
    int high = low + chart.width;
    vec4 across = splat4(fract(x));
    return mix(mix(texels[low], texels[low + 1], across),
               mix(texels[high], texels[high + 1], across), splat4(fract(y)))
        .xyz;
}

#endif
