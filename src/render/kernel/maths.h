// Small tools for the rest of the kernel.
#ifndef MB_KERNEL_MATHS_H
#define MB_KERNEL_MATHS_H

#include "render/kernel/layout.h"

#define PI 3.14159265f

FUNCTION vec3 splat3(float x)
{
    return vec3(x, x, x);
}

FUNCTION vec4 splat4(float x)
{
    return vec4(x, x, x, x);
}

FUNCTION vec4 extend(vec3 v, float w)
{
    return vec4(v.x, v.y, v.z, w);
}

FUNCTION float square(float x)
{
    return x * x;
}

FUNCTION float saturate(float x)
{
    return clamp(x, 0.0f, 1.0f);
}

FUNCTION float largest(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

FUNCTION float smallest(vec3 v)
{
    return min(v.x, min(v.y, v.z));
}

FUNCTION float luminance(vec3 color)
{
    return dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}

FUNCTION vec3 rotate(vec4 quaternion, vec3 v)
{
    vec3 twice = 2.0f * cross(quaternion.xyz, v);
    return v + quaternion.w * twice + cross(quaternion.xyz, twice);
}

FUNCTION vec4 quad_dot(Quad quad, vec3 v)
{
    return quad.x * v.x + quad.y * v.y + quad.z * v.z;
}

FUNCTION vec4 quads_dot(Quad a, Quad b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FUNCTION vec3 quad_sum(Quad quad, vec4 weights)
{
    return vec3(dot(quad.x, weights), dot(quad.y, weights), dot(quad.z, weights));
}

// sin(2 pi turns) to within 0.001.
FUNCTION vec4 wave(vec4 turns)
{
    vec4 x = 1.0f - 2.0f * fract(turns);
    vec4 parabola = 4.0f * x * (1.0f - abs(x));
    return parabola * (0.776f + 0.224f * abs(parabola));
}

// Four numbers in [0, 1) that look unrelated to the keys.
FUNCTION vec4 hash(uvec4 keys)
{
    uvec4 bits = (keys ^ (keys >> 16U)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
    return to_vec4(to_ivec4((bits ^ (bits >> 16U)) >> 8U)) * (1.0f / 16777216.0f);
}

// The four numbers that belong to one key.
FUNCTION vec4 hash_one(uint key)
{
    return hash(key * 4U + uvec4(1U, 2U, 3U, 4U));
}

// Four samples of smooth noise in [0, 1].
FUNCTION vec4 value_noise(vec4 x, vec4 y)
{
    vec4 u = fract(x);
    vec4 v = fract(y);
    u = u * u * (3.0f - 2.0f * u);
    v = v * v * (3.0f - 2.0f * v);
    uvec4 key = to_uvec4(to_ivec4(floor(x)) + to_ivec4(floor(y)) * 7919);
    return mix(mix(hash(key), hash(key + 1U), u), mix(hash(key + 7919U), hash(key + 7920U), u), v);
}

// Takes two numbers in [0, 1) evenly onto the unit sphere above the height `lowest`.
FUNCTION vec3 on_sphere(vec2 numbers, float lowest)
{
    float z = mix(1.0f, lowest, numbers.y);
    vec4 circle = wave(numbers.x + vec4(0.25f, 0.0f, 0.0f, 0.0f)) * sqrt(max(1.0f - z * z, 0.0f));
    return vec3(circle.x, circle.y, z);
}

// Takes two numbers in [0, 1) to directions as dense as their cosine to the normal.
FUNCTION vec3 cosine_direction(vec3 normal, vec2 numbers)
{
    return normalize(normal * 1.002f + on_sphere(numbers, -1.0f));
}

// Which of nine evenly spread values in (0, 1) a cell has. Every 3x3 block holds them all.
FUNCTION float interleaved(int x, int y)
{
    return (to_float((x + y) % 3 * 3 + (x + 2 * y) % 3) + 0.5f) * (1.0f / 9.0f);
}

#endif
