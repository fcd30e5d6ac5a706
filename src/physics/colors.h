// Colours contacts so that no two of one colour share a marble.
#pragma once

#include "physics/state.h"

enum {
    MB_MASK_COLORS = 64
};

static inline void mb_clear_colors(mb_neighborhood *marble)
{
    marble->colors = 0;
    marble->last_color = MB_MASK_COLORS - 1;
}

static inline int mb_take_color(mb_neighborhood *a, mb_neighborhood *b)
{
    uint64_t available = ~(a->colors | b->colors);
    if (!available) {
        int color = 1 + (a->last_color > b->last_color ? a->last_color : b->last_color);
        a->last_color = b->last_color = color;
        return color;
    }
    int color = __builtin_ctzll(available);
    a->colors |= (uint64_t)1 << color;
    b->colors |= (uint64_t)1 << color;
    return color;
}
