// Arithmetic on eight contacts at once. Each operation rounds the same on every instruction set.
#pragma once

#include "base/float8.h"
#include "physics/solve.h"

typedef mb_float8 wide;

typedef struct {
    wide x, y, z;
} wide3;

MB_INLINE bool wide_any(mb_mask8 mask)
{
    return __builtin_reduce_min(mask) < 0;
}

MB_INLINE wide3 add3(wide3 a, wide3 b)
{
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

MB_INLINE wide3 sub3(wide3 a, wide3 b)
{
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

MB_INLINE wide3 scale3(wide3 a, wide factor)
{
    return (wide3){a.x * factor, a.y * factor, a.z * factor};
}

MB_INLINE wide dot3(wide3 a, wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

MB_INLINE wide3 cross3(wide3 a, wide3 b)
{
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Shortens a vector to at most `limit`.
MB_INLINE wide3 limit3(wide3 a, wide limit)
{
    return scale3(a, mb_min8(limit / mb_sqrt8(dot3(a, a) + 1e-24f), 1));
}

// Half of a row, for eight things: x, y and z as one vector, and the fourth field.
typedef struct {
    wide3 xyz;
    wide w;
} wide4;

// Loads the half row at `offset` (in half rows) from each of eight places.
MB_INLINE wide4 gather(void *const places[MB_WIDTH], int offset)
{
    wide v[4];
#pragma unroll
    for (int i = 0; i < 4; i++)
        v[i] = __builtin_shufflevector(((const mb_half_row *)places[i])[offset],
                                       ((const mb_half_row *)places[i + 4])[offset], 0, 1, 2, 3, 4,
                                       5, 6, 7);
    mb_transpose_halves(v);
    return (wide4){{v[0], v[1], v[2]}, v[3]};
}

MB_INLINE void scatter(void *const places[MB_WIDTH], int offset, wide3 xyz, wide w)
{
    wide v[4] = {xyz.x, xyz.y, xyz.z, w};
    mb_transpose_halves(v);
#pragma unroll
    for (int i = 0; i < 4; i++) {
        ((mb_half_row *)places[i])[offset] = v[i].lo;
        ((mb_half_row *)places[i + 4])[offset] = v[i].hi;
    }
}
