// A marble is a glass shell around a swirled, opaque core.
#ifndef MB_KERNEL_MARBLE_H
#define MB_KERNEL_MARBLE_H

#include "render/kernel/shapes.h"

#define GLASS_INDEX 1.5f
// As a share of the radius. The shell magnifies it by GLASS_INDEX, which leaves a thin clear rim.
#define CORE_SIZE 0.615f

// A ray's way through the shell. Positions are from the centre, in radii.
STRUCT(Dive)
{
    vec3 entry;     // where it meets the shell, and so the normal there
    vec3 direction; // inside the glass
    vec3 end;       // the unit normal where it meets the core, or else where it leaves the shell
    bool on_core;
};

FUNCTION Dive dive_into(int index, Ray ray, float distance)
{
    Dive dive;
    dive.entry = (ray.origin + ray.direction * distance - center_at(index, ray.time)) /
                 primitives[index].size.x;
    float outer = -dot(ray.direction, dive.entry);
    float miss = (1.0f - outer * outer) * (1.0f / (GLASS_INDEX * GLASS_INDEX));
    float inner = sqrt(max(1.0f - miss, 0.0f));
    dive.direction =
        ray.direction * (1.0f / GLASS_INDEX) + dive.entry * (outer * (1.0f / GLASS_INDEX) - inner);
    float inside = CORE_SIZE * CORE_SIZE - miss;
    dive.on_core = inside > 0.0f;
    if (dive.on_core)
        dive.end = (dive.entry + dive.direction * (inner - sqrt(inside))) * (1.0f / CORE_SIZE);
    else
        dive.end = dive.entry + dive.direction * (2.0f * inner);
    return dive;
}

// The core's albedo where its normal is `normal`; `blur` is a pixel's width in core radii.
FUNCTION vec3 core_albedo(int index, float time, vec3 normal, float blur)
{
    vec3 at = to_local(index, time, normal);
    vec4 own = hash_one(to_uint(primitives[index].link));
    // Stripes, twisted about the marble's axis and then kneaded.
    vec4 twist = wave(at.z * (0.16f + 0.2f * own.x) + own.y + vec4(0.0f, 0.25f, 0.0f, 0.0f));
    vec4 knead = wave(at.yzxy * vec4(0.45f, 0.6f, 0.5f, 1.1f) + at.zxyx * 0.3f + own);
    float across = (at.x * twist.x + at.y * twist.y) * (0.6f + 0.35f * own.z) +
                   dot(knead, vec4(0.1f, 0.08f, 0.07f, 0.03f)) + own.w;
    vec4 bands = wave(across * vec4(1.0f, 1.0f, 3.0f, 0.0f) + vec4(0.0f, 0.36f, 0.1f, 0.0f));
    float soft = min(0.06f + blur * 1.2f, 0.5f);
    float pale = smoothstep(0.9f - soft, 0.9f + soft, bands.x);
    float deep = smoothstep(0.2f, 1.0f, bands.y);

    // The ribbons stay near the marble's own colour, or the picture would not read.
    vec3 color = primitives[index].color.xyz;
    float level = largest(color);
    vec3 ribbon = color * 1.6f + splat3(0.11f * level + 0.006f);
    vec3 body = color * (1.0f + bands.z * (0.12f - 0.2f * soft)) *
                mix(splat3(1.0f), 0.4f + 0.25f * color / max(level, 1e-4f), splat3(deep));
    return min(mix(body, ribbon, splat3(pale)), splat3(1.0f));
}

#endif
