// A marble is a glass shell around a swirled, opaque core.
#ifndef MB_KERNEL_MARBLE_H
#define MB_KERNEL_MARBLE_H

#include "render/kernel/scattering.h"
#include "render/kernel/shapes.h"

// A ray's way through the shell. Positions are unit vectors from the centre, and so normals too.
STRUCT(Dive)
{
    real3 center;
    real3 entry; // where it meets the shell
    real facing; // the cosine there
    real3 core;  // where it meets the core
};

FUNCTION Dive dive_into(int index, Ray ray, real distance)
{
    Dive dive;
    dive.center = center_at(index, ray.time);
    dive.entry = normalize(point_on(ray, distance) - dive.center + 1e-12f);
    dive.facing = saturate(-dot(ray.direction, dive.entry));
    real miss = (1.0f - square(dive.facing)) * (1.0f / (GLASS_INDEX * GLASS_INDEX));
    real inner = sqrt(1.0f - miss);
    real3 bent = ray.direction * (1.0f / GLASS_INDEX) +
                 scaled(dive.entry, dive.facing * (1.0f / GLASS_INDEX) - inner);
    dive.core = (dive.entry + scaled(bent, inner - sqrt(CORE_SIZE * CORE_SIZE - miss))) *
                (1.0f / CORE_SIZE);
    return dive;
}

FUNCTION real3 core_position(int index, Dive dive)
{
    return dive.center + dive.core * (primitives[index].size.x * CORE_SIZE);
}

// The core's albedo where its normal is `at` in its own frame; `blur` is a pixel's width in radii.
FUNCTION real3 swirl(vec3 color, vec4 own, real3 at, real blur)
{
    real x = x_of(at);
    real y = y_of(at);
    real z = z_of(at);
    // Stripes, twisted about the marble's axis and then kneaded.
    real twist = z * (0.14f + 0.22f * own.x) + own.y;
    real across = (x * wave(twist) + y * wave(twist + 0.25f)) * (0.55f + 0.4f * own.z) + own.w +
                  0.11f * wave(0.45f * y + 0.3f * z + own.x) +
                  0.07f * wave(0.7f * z + 0.4f * x + own.z);
    real soft = min(0.04f + blur * 1.5f, 0.5f);
    real pale = smoothstep(0.9f - soft, 0.9f + soft, wave(across));
    real deep = smoothstep(0.1f, 1.0f, wave(across + 0.36f));
    real threads = wave(5.0f * across) * max(0.1f - blur, 0.0f);

    // The ribbons stay near the marble's own colour, or the picture would not read.
    float level = largest(color);
    vec3 ribbon = color * 1.6f + splat3(0.09f * level + 0.004f);
    vec3 shade = color * (0.3f + color * (0.27f / max(level, 1e-4f)));
    real3 body = scaled(mix(spread(color), spread(shade), deep), 1.0f + threads);
    return min(mix(body, spread(ribbon), pale), triple(1.0f));
}

FUNCTION Coat core_coat(int index, Ray ray, Dive dive, real pixel)
{
    real blur = pixel * (1.0f / primitives[index].size.x);
    Coat coat;
    coat.position = core_position(index, dive);
    coat.normal = dive.core;
    coat.stroke = real3(1.0f, 0.0f, 0.0f);
    // Toward its edge the core is seen through more and more glass, which deepens its colour.
    vec3 color = primitives[index].color.xyz;
    vec3 hue = color / max(largest(color), 1e-4f);
    coat.color =
        swirl(color, primitives[index].detail, to_local(index, ray.time, dive.core), blur) *
        mix(spread(0.1f + 0.16f * hue), triple(1.0f), smoothstep(0.25f, 0.85f, dive.facing));
    coat.roughness = 1.0f;
    coat.sheen = 0.0f;
    // The shell gathers the key light into a crescent on the side away from it.
    real away = dot(dive.entry + scaled(ray.direction, dive.facing),
                    frames[0].studio.softboxes[0].normal.xyz);
    coat.focused = 3.0f * square(saturate(1.6f * away)) * (1.0f - dive.facing);
    coat.metal = NO_LANE;
    return coat;
}

#endif
