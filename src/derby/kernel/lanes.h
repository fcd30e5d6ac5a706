// Eight marbles at a time. Every operation here is exact in IEEE 754, so each instruction set
// gives the same bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __AVX__
#include <immintrin.h>
#endif

#include "base/float8.h"

enum {
    MB_LANES = 8,
};

typedef float floats __attribute__((ext_vector_type(MB_LANES), aligned(4), may_alias));
typedef mb_mask8 ints;
typedef float quad __attribute__((ext_vector_type(4)));

// The eight values that start at `first`, to read or to assign.
#define LANES(first) (*(floats *)&(first))

MB_INLINE floats pick(ints where, floats yes, floats no)
{
    return (floats)((where & (ints)yes) | (~where & (ints)no));
}

MB_INLINE floats clamped(floats value, floats low, floats high)
{
    return mb_min8(mb_max8(value, low), high);
}

// One bit for each lane, the first lane lowest.
MB_INLINE unsigned lane_bits(ints where)
{
#ifdef __AVX__
    return (unsigned)_mm256_movemask_ps((__m256)where);
#else
    ints bits = where & (ints){1, 2, 4, 8, 16, 32, 64, 128};
    bits.lo |= bits.hi;
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

// Turns one row of four values for each lane into four columns.
MB_INLINE void transpose(const quad rows[MB_LANES], floats columns[4])
{
    mb_float8 both[4];
    for (int i = 0; i < 4; i++)
        both[i] = __builtin_shufflevector(rows[i], rows[i + 4], 0, 1, 2, 3, 4, 5, 6, 7);
    mb_transpose_halves(both);
    for (int i = 0; i < 4; i++)
        columns[i] = both[i];
}
