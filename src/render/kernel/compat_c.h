// Gives C the part of GLSL that the host and the kernel use on values that all lanes share.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef uint32_t uint;
typedef float vec2 __attribute__((ext_vector_type(2)));
typedef float vec3 __attribute__((ext_vector_type(3)));
typedef float vec4 __attribute__((ext_vector_type(4)));

#define FUNCTION static inline __attribute__((always_inline))
// Too large to copy into each caller.
#define ROUTINE static __attribute__((noinline, unused))

#define UNROLLED _Pragma("unroll")

// A shader is compiled for each value of this.
#define BOUNCE frames[0].bounce

#define STRUCT(name)          \
    typedef struct name name; \
    struct name

#define BUILT_IN FUNCTION __attribute__((overloadable))

#define vec3(x, y, z) ((vec3){(x), (y), (z)})
#define vec4(x, y, z, w) ((vec4){(x), (y), (z), (w)})

#define to_float(x) ((float)(x))
#define to_int(x) ((int)(x))
#define to_uint(x) ((uint)(x))
#define findLSB __builtin_ctz
#define bitfieldReverse __builtin_bitreverse32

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
    DEFINE_ORDER(type)                         \
    BUILT_IN type abs(type x)                  \
    {                                          \
        return __builtin_elementwise_abs(x);   \
    }                                          \
    BUILT_IN type floor(type x)                \
    {                                          \
        return __builtin_elementwise_floor(x); \
    }                                          \
    BUILT_IN type mix(type a, type b, type t)  \
    {                                          \
        return a + (b - a) * t;                \
    }

#define DEFINE_SHAPING(type)                               \
    BUILT_IN type square(type x)                           \
    {                                                      \
        return x * x;                                      \
    }                                                      \
    BUILT_IN type saturate(type x)                         \
    {                                                      \
        return clamp(x, (type)0.0f, (type)1.0f);           \
    }                                                      \
    BUILT_IN type smoothstep(type from, type to, type x)   \
    {                                                      \
        type t = saturate((x - from) * (1 / (to - from))); \
        return t * t * (3.0f - 2.0f * t);                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_ORDER(int)
DEFINE_ARITHMETIC(float)
DEFINE_ARITHMETIC(vec3)
DEFINE_ARITHMETIC(vec4)
DEFINE_SHAPING(float)

BUILT_IN float sqrt(float x)
{
    return sqrtf(x);
}

BUILT_IN float dot(vec3 a, vec3 b)
{
    vec3 product = a * b;
    return product.x + product.y + product.z;
}

BUILT_IN vec3 cross(vec3 a, vec3 b)
{
    return (a * b.yzx - a.yzx * b).yzx;
}

BUILT_IN float length(vec3 v)
{
    return sqrt(dot(v, v));
}

BUILT_IN vec3 normalize(vec3 v)
{
    return v * (1.0f / length(v));
}
