// The surfaces of wood, metal, rubber and LEDs. `pixel` is a pixel's width in metres.
#ifndef MB_KERNEL_FINISHES_H
#define MB_KERNEL_FINISHES_H

#include "render/kernel/dice.h"
#include "render/kernel/scattering.h"
#include "render/kernel/spots.h"

// Polishing leaves a flat face this much steeper at its edges, so that reflections slide across it.
#define BULGE 0.22f
#define PLANK_WIDTH 0.7f
// What oiled wood and rubber reflect head on.
#define SHEEN 0.0015f

// The local axis that grain and brushing follow: a box's longest, with upright preferred.
FUNCTION vec3 grain_axis(int shape, vec3 size)
{
    if (shape == SHAPE_BOX && size.y >= max(size.x, size.z) * 0.7f)
        return vec3(0.0f, 1.0f, 0.0f);
    bool along_x = shape == SHAPE_BOX && size.x >= size.z;
    return along_x ? vec3(1.0f, 0.0f, 0.0f) : vec3(0.0f, 0.0f, 1.0f);
}

// Metres along the grain and across it, from a place of the primitive's own.
FUNCTION Pair grain_place(int index, vec3 axis, real3 local)
{
    return pair(dot(local, axis), dot(local, 1.0f - axis) + to_float(index % 64) * 0.37f);
}

// Detail with `frequency` cycles a metre fades out as pixels grow too wide for it.
FUNCTION real resolved(float frequency, real pixel)
{
    return saturate(1.3f - 1.2f * frequency * pixel);
}

// Flat-sawn planks: each cuts the trunk's rings at a slant, which draws arches down its middle.
FUNCTION real3 walnut(vec3 color, Pair at, real pixel)
{
    real planks = at.v * (1.0f / PLANK_WIDTH);
    word own = hash(to_word(to_whole(floor(planks))));
    real along = at.u + 40.0f * unit(own);
    real side = (fraction(planks) - 0.5f) * PLANK_WIDTH;
    real drift = value_noise(at.v * 2.3f, along * 0.55f);
    real streaks = value_noise((at.v + 0.05f * drift) * 42.0f, along * 1.1f);
    real pores = value_noise((at.v + 0.05f * drift) * 330.0f, along * 16.0f);
    real depth = 0.13f + 0.07f * wave(along * 0.11f);
    real from_pith = sqrt(square(side + 0.3f * (unit(own << 8U) - 0.5f)) + depth * depth);
    real ring = fraction((from_pith + 0.05f * drift) * 34.0f + 0.35f * streaks);
    // Wood darkens slowly through a year's growth, and then quickly pales.
    real late = (min(ring * ring * 1.4f, (1.0f - ring) * 6.0f) - 0.4f) * resolved(40.0f, pixel);
    real tone = 0.88f + 0.24f * unit(own << 16U) + 0.7f * drift - 0.6f * late +
                0.45f * streaks * resolved(42.0f, pixel) + 0.5f * pores * resolved(260.0f, pixel);
    real joint = saturate((0.5f * PLANK_WIDTH - abs(side)) / (0.002f + pixel));
    tone = max(tone, 0.2f) * (0.6f + 0.4f * joint);
    return scaled(spread(color), tone) * mix(real3(1.0f, 0.8f, 0.72f), triple(1.0f), tone);
}

// The brush's marks and the tarnish, in [-1, 1] or so.
FUNCTION real brushing(Pair at, real pixel)
{
    return value_noise(at.v * 380.0f, at.u * 7.0f) * resolved(300.0f, pixel) +
           0.8f * value_noise(at.v * 55.0f, at.u * 4.0f) * resolved(55.0f, pixel);
}

// An LED seen directly is brightest over its chip.
FUNCTION real3 led_face(int index, real3 local)
{
    vec3 size = primitives[index].size.xyz;
    real away = dot(local, local) * (1.0f / dot(size, size));
    return scaled(spread(primitives[index].color.xyz), 0.35f + 2.4f * square(square(1.0f - away)));
}

// All but its position.
FUNCTION Coat part_coat(int index, real time, Spot spot, real pixel)
{
    vec4 color = primitives[index].color;
    int finish = primitives[index].finish;
    vec3 size = primitives[index].size.xyz;
    vec3 axis = grain_axis(primitives[index].shape, size);
    Pair at = grain_place(index, axis, spot.position);
    real3 normal = normalize(spot.normal + 1e-12f);
    real3 stroke = spread(axis);
    Coat coat;
    coat.position = triple(0.0f);
    coat.color = spread(color.xyz);
    coat.roughness = color.w;
    coat.sheen = SHEEN;
    coat.focused = 0.0f;
    coat.metal = NO_LANE;
    if (finish == FINISH_WOOD) {
        coat.color = walnut(color.xyz, at, pixel);
    } else if (finish == FINISH_METAL) {
        bool box = primitives[index].shape == SHAPE_BOX;
        normal = normalize(normal + spot.position * spread(box ? BULGE / size : BULGE / size.xxz));
        if (!box) {
            // Round parts were turned on a lathe.
            real3 radial = spot.position * real3(1.0f, 1.0f, 0.0f);
            stroke = cross(stroke, radial);
            at = pair(x_of(radial), at.u + sqrt(dot(radial, radial)));
        }
        real marks = brushing(at, pixel);
        coat.color = scaled(coat.color, 0.92f + 0.09f * marks);
        coat.roughness *= 1.0f + 0.3f * marks;
        coat.metal = EVERY_LANE;
    }
    coat.normal = to_world(index, time, normal);
    stroke = cross(normal, cross(stroke + real3(3e-5f, 2e-5f, 1e-5f), normal));
    coat.stroke = world_direction(index, time, stroke);
    return coat;
}

#endif
