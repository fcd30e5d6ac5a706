// On a processor the kernel works on a block of 4x2 pixels at once, one in each lane of a vector.
// On a GPU each of these types is one invocation's scalar: see compat_glsl.h.
#pragma once

#include <string.h>

#include "render/kernel/compat_c.h"
#include "render/kernel/maths.h"

enum {
    LANE_COUNT = BLOCK_WIDTH * BLOCK_HEIGHT
};

typedef float real __attribute__((ext_vector_type(LANE_COUNT)));
typedef int whole __attribute__((ext_vector_type(LANE_COUNT)));
typedef uint word __attribute__((ext_vector_type(LANE_COUNT)));
typedef whole mask; // what comparing gives: all ones or zero
// Every lane's x, then y, then z. The last quarter is never computed.
typedef float real3 __attribute__((ext_vector_type(4 * LANE_COUNT), aligned(32)));

// Where each lane's pixel is in its block.
#define LANE_X ((whole){0, 1, 2, 3, 0, 1, 2, 3})
#define LANE_Y ((whole){0, 0, 0, 0, 1, 1, 1, 1})
#define EVERY_LANE ((mask)-1)
#define NO_LANE ((mask)0)

#define to_real(v) __builtin_convertvector(v, real)
#define to_whole(v) __builtin_convertvector(v, whole)
#define to_word(v) __builtin_convertvector(v, word)

#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
#define EIGHT_UNUSED -1, -1, -1, -1, -1, -1, -1, -1

FUNCTION real3 join_lanes(real x, real y, real z)
{
    return __builtin_shufflevector(__builtin_shufflevector(x, y, EIGHT_FROM(0), EIGHT_FROM(8)),
                                   __builtin_shufflevector(z, z, EIGHT_FROM(0), EIGHT_UNUSED),
                                   EIGHT_FROM(0), EIGHT_FROM(8), EIGHT_FROM(16), EIGHT_UNUSED);
}

#define real3(x, y, z) join_lanes(x, y, z)

FUNCTION real x_of(real3 v)
{
    return v.lo.lo;
}

FUNCTION real y_of(real3 v)
{
    return v.lo.hi;
}

FUNCTION real z_of(real3 v)
{
    return v.hi.lo;
}

// A bit for each lane.
FUNCTION uint lane_bits(mask set)
{
#ifdef __AVX__
    return __builtin_ia32_movmskps256((real)set);
#else
    return __builtin_reduce_xor(set & (mask){1, 2, 4, 8, 16, 32, 64, 128});
#endif
}

FUNCTION bool any_lane(mask set)
{
    return lane_bits(set) != 0;
}

// The value in the first lane that is set. One must be.
FUNCTION int first_lane(whole values, mask set)
{
    return values[__builtin_ctz(lane_bits(set))];
}

// Of the blocks that run together: on a GPU, those of a tile. All of them must come to each call of
// this and of block_mean.
FUNCTION bool any_block(bool set)
{
    return set;
}

FUNCTION float block_mean(real v)
{
    vec4 halves = v.lo + v.hi;
    return (halves.x + halves.z + (halves.y + halves.w)) * (1.0f / LANE_COUNT);
}

BUILT_IN whole choose(mask set, whole yes, whole no)
{
    return (set & yes) | (~set & no);
}

BUILT_IN real choose(mask set, real yes, real no)
{
#ifdef __AVX__
    return __builtin_ia32_blendvps256(no, yes, (real)set);
#else
    return (real)choose(set, (whole)yes, (whole)no);
#endif
}

BUILT_IN real3 choose(mask set, real3 yes, real3 no)
{
    return real3(choose(set, x_of(yes), x_of(no)), choose(set, y_of(yes), y_of(no)),
                 choose(set, z_of(yes), z_of(no)));
}

DEFINE_ORDER(whole)
DEFINE_ARITHMETIC(real)
DEFINE_SHAPING(real)

BUILT_IN real sqrt(real v)
{
#ifdef __AVX__
    return __builtin_ia32_sqrtps256(v);
#else
    for (int lane = 0; lane < LANE_COUNT; lane++)
        v[lane] = sqrtf(v[lane]);
    return v;
#endif
}

// `magnitude` must not be negative.
FUNCTION real with_sign(real magnitude, real sign)
{
    return (real)((word)magnitude | ((word)sign & 0x80000000U));
}

BUILT_IN real3 min(real3 a, real3 b)
{
    return real3(min(x_of(a), x_of(b)), min(y_of(a), y_of(b)), min(z_of(a), z_of(b)));
}

BUILT_IN real3 max(real3 a, real3 b)
{
    return real3(max(x_of(a), x_of(b)), max(y_of(a), y_of(b)), max(z_of(a), z_of(b)));
}

BUILT_IN real3 abs(real3 v)
{
    return real3(abs(x_of(v)), abs(y_of(v)), abs(z_of(v)));
}

BUILT_IN real3 mix(real3 a, real3 b, real t)
{
    return a + (b - a) * real3(t, t, t);
}

BUILT_IN real dot(real3 a, real3 b)
{
    return x_of(a) * x_of(b) + y_of(a) * y_of(b) + z_of(a) * z_of(b);
}

BUILT_IN real dot(real3 a, vec3 b)
{
    return x_of(a) * b.x + y_of(a) * b.y + z_of(a) * b.z;
}

BUILT_IN real3 cross(real3 a, real3 b)
{
    return real3(y_of(a) * z_of(b) - z_of(a) * y_of(b), z_of(a) * x_of(b) - x_of(a) * z_of(b),
                 x_of(a) * y_of(b) - y_of(a) * x_of(b));
}

BUILT_IN real3 normalize(real3 v)
{
    real scale = 1.0f / sqrt(dot(v, v));
    return v * real3(scale, scale, scale);
}

BUILT_IN real largest(real3 v)
{
    return max(x_of(v), max(y_of(v), z_of(v)));
}

BUILT_IN real smallest(real3 v)
{
    return min(x_of(v), min(y_of(v), z_of(v)));
}

BUILT_IN real luminance(real3 color)
{
    return dot(color, LUMINANCE_WEIGHTS);
}

// A block of an image whose rows are `stride` apart; `corner` is the index of its first pixel.
FUNCTION real load_block(const float *buffer, size_t corner, int stride)
{
    vec4 top, bottom;
    memcpy(&top, buffer + corner, sizeof top);
    memcpy(&bottom, buffer + corner + stride, sizeof bottom);
    return __builtin_shufflevector(top, bottom, EIGHT_FROM(0));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_STORE(element, lanes)                                                    \
    BUILT_IN void store_block(element *buffer, size_t corner, int stride, lanes values) \
    {                                                                                   \
        __auto_type top = values.lo;                                                    \
        __auto_type bottom = values.hi;                                                 \
        memcpy(buffer + corner, &top, sizeof top);                                      \
        memcpy(buffer + corner + stride, &bottom, sizeof bottom);                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_STORE(float, real)
DEFINE_STORE(uint, word)

// Each lane reads or writes the xyz of its own element.
FUNCTION real3 gather(const vec4 *buffer, whole indices)
{
    real rows[4];
#pragma unroll
    for (int i = 0; i < 4; i++)
        rows[i] =
            __builtin_shufflevector(buffer[indices[i]], buffer[indices[i + 4]], EIGHT_FROM(0));
    real xy01 = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
    real xy23 = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
    real zw01 = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
    real zw23 = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
    return real3(__builtin_shufflevector(xy01, xy23, 0, 1, 8, 9, 4, 5, 12, 13),
                 __builtin_shufflevector(xy01, xy23, 2, 3, 10, 11, 6, 7, 14, 15),
                 __builtin_shufflevector(zw01, zw23, 0, 1, 8, 9, 4, 5, 12, 13));
}

FUNCTION void scatter(vec4 *buffer, whole indices, real3 values)
{
    for (int i = 0; i < LANE_COUNT; i++)
        buffer[indices[i]] = vec4(x_of(values)[i], y_of(values)[i], z_of(values)[i], 0);
}
