// Gives C the part of GLSL that the kernel uses.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef uint32_t uint;
typedef float vec2 __attribute__((ext_vector_type(2)));
typedef float vec3 __attribute__((ext_vector_type(3)));
typedef float vec4 __attribute__((ext_vector_type(4)));
typedef int ivec4 __attribute__((ext_vector_type(4)));
typedef uint uvec4 __attribute__((ext_vector_type(4)));

#define FUNCTION static inline __attribute__((always_inline))
// Too large to copy into each caller.
#define ROUTINE static __attribute__((noinline, unused))

#define STRUCT(name)          \
    typedef struct name name; \
    struct name

#define BUILT_IN FUNCTION __attribute__((overloadable))

#define vec2(x, y) ((vec2){(x), (y)})
#define vec3(x, y, z) ((vec3){(x), (y), (z)})
#define vec4(x, y, z, w) ((vec4){(x), (y), (z), (w)})
#define uvec4(x, y, z, w) ((uvec4){(x), (y), (z), (w)})

#define to_float(x) ((float)(x))
#define to_int(x) ((int)(x))
#define to_uint(x) ((uint)(x))
#define to_vec4(v) __builtin_convertvector(v, vec4)
#define to_ivec4(v) __builtin_convertvector(v, ivec4)
#define to_uvec4(v) __builtin_convertvector(v, uvec4)

#define FOR_EACH_FLOAT_TYPE(define) define(float) define(vec3) define(vec4)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_ORDER(type)                                                         \
    BUILT_IN type min(type a, type b)                                              \
    {                                                                              \
        return __builtin_elementwise_min(a, b);                                    \
    }                                                                              \
    BUILT_IN type max(type a, type b)                                              \
    {                                                                              \
        return __builtin_elementwise_max(a, b);                                    \
    }                                                                              \
    BUILT_IN type clamp(type x, type low, type high)                               \
    {                                                                              \
        return __builtin_elementwise_min(__builtin_elementwise_max(x, low), high); \
    }

#define DEFINE_ARITHMETIC(type)                \
    BUILT_IN type abs(type x)                  \
    {                                          \
        return __builtin_elementwise_abs(x);   \
    }                                          \
    BUILT_IN type floor(type x)                \
    {                                          \
        return __builtin_elementwise_floor(x); \
    }                                          \
    BUILT_IN type fract(type x)                \
    {                                          \
        return x - floor(x);                   \
    }                                          \
    BUILT_IN type mix(type a, type b, type t)  \
    {                                          \
        return a + (b - a) * t;                \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_ORDER(int)
DEFINE_ORDER(ivec4)
FOR_EACH_FLOAT_TYPE(DEFINE_ORDER)
FOR_EACH_FLOAT_TYPE(DEFINE_ARITHMETIC)

BUILT_IN float sqrt(float x)
{
    return sqrtf(x);
}

BUILT_IN vec4 sqrt(vec4 v)
{
    return vec4(sqrtf(v.x), sqrtf(v.y), sqrtf(v.z), sqrtf(v.w));
}

BUILT_IN float dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

BUILT_IN float dot(vec3 a, vec3 b)
{
    vec3 product = a * b;
    return product.x + product.y + product.z;
}

BUILT_IN float dot(vec4 a, vec4 b)
{
    vec4 product = a * b;
    vec2 halves = product.xy + product.zw;
    return halves.x + halves.y;
}

FUNCTION vec3 cross(vec3 a, vec3 b)
{
    return (a * b.yzx - a.yzx * b).yzx;
}

FUNCTION float length(vec3 v)
{
    return sqrt(dot(v, v));
}

BUILT_IN vec3 normalize(vec3 v)
{
    return v * (1.0f / length(v));
}

BUILT_IN vec4 normalize(vec4 v)
{
    return v * (1.0f / sqrt(dot(v, v)));
}

FUNCTION vec3 reflect(vec3 direction, vec3 normal)
{
    return direction - 2.0f * dot(direction, normal) * normal;
}

FUNCTION float smoothstep(float from, float to, float x)
{
    float t = clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

// Each lane's magnitude with the sign of the same lane of `signs`.
FUNCTION vec3 with_signs(vec3 magnitudes, vec3 signs)
{
    return ((vec4)((uvec4)magnitudes.xyzz | ((uvec4)signs.xyzz & 0x80000000U))).xyz;
}
