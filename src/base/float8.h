// Eight floats at once, for the solver and the derby's kernel. Every operation is exact in
// IEEE 754, so each instruction set gives the same bits.
#pragma once

#define MB_INLINE static inline __attribute__((always_inline))

typedef float mb_float8 __attribute__((ext_vector_type(8)));
typedef int mb_mask8 __attribute__((ext_vector_type(8))); // a comparison gives 0 or -1

MB_INLINE mb_float8 mb_min8(mb_float8 a, mb_float8 b)
{
    return a < b ? a : b;
}

MB_INLINE mb_float8 mb_max8(mb_float8 a, mb_float8 b)
{
    return a > b ? a : b;
}

MB_INLINE mb_float8 mb_sqrt8(mb_float8 a)
{
    return (mb_float8){__builtin_sqrtf(a.s0), __builtin_sqrtf(a.s1), __builtin_sqrtf(a.s2),
                       __builtin_sqrtf(a.s3), __builtin_sqrtf(a.s4), __builtin_sqrtf(a.s5),
                       __builtin_sqrtf(a.s6), __builtin_sqrtf(a.s7)};
}

// Transposes each half of four vectors as a 4 x 4 block.
MB_INLINE void mb_transpose_halves(mb_float8 v[4])
{
    mb_float8 low01 = __builtin_shufflevector(v[0], v[1], 0, 8, 1, 9, 4, 12, 5, 13);
    mb_float8 high01 = __builtin_shufflevector(v[0], v[1], 2, 10, 3, 11, 6, 14, 7, 15);
    mb_float8 low23 = __builtin_shufflevector(v[2], v[3], 0, 8, 1, 9, 4, 12, 5, 13);
    mb_float8 high23 = __builtin_shufflevector(v[2], v[3], 2, 10, 3, 11, 6, 14, 7, 15);
    v[0] = __builtin_shufflevector(low01, low23, 0, 1, 8, 9, 4, 5, 12, 13);
    v[1] = __builtin_shufflevector(low01, low23, 2, 3, 10, 11, 6, 7, 14, 15);
    v[2] = __builtin_shufflevector(high01, high23, 0, 1, 8, 9, 4, 5, 12, 13);
    v[3] = __builtin_shufflevector(high01, high23, 2, 3, 10, 11, 6, 7, 14, 15);
}
