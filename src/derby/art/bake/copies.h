// Identical props must look identical. A copy is the same wall of a copy of the whole shape, moved
// or mirrored, matched within a tolerance and never by rounding.
#pragma once

#include "derby/art/walls.h"

// One way of laying a shape over another, or over itself.
typedef struct {
    mb_shape_walls from, to;
    int shift; // which wall of a closed shape the first one lands on
    bool mirrored, backward;
} mb_copy;

// Calls `visit` for every way in which one shape of the module is a copy of another.
void mb_each_copy(mb_walls *walls, void (*visit)(mb_walls *, mb_copy, void *), void *context);

// The wall that wall `from.first + place` lands on.
static inline int mb_copy_wall(mb_copy copy, int place)
{
    int count = copy.to.count;
    return copy.to.first + ((copy.backward ? count - 1 - place : place) + copy.shift) % count;
}

static inline mb_side mb_copy_side(mb_copy copy, mb_side side)
{
    return copy.mirrored != copy.backward ? -side : side;
}
