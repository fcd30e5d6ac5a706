// The colours that a sorter is stocked with.
#pragma once

#include "base/color.h"
#include "base/random.h"

// Writes the target lane by lane, each from the bottom up.
static inline void mb_list_columns(const mb_mosaic *target, uint8_t *columns)
{
    for (int lane = 0; lane < target->lanes; lane++)
        for (int row = 0; row < target->rows; row++)
            columns[lane * target->rows + row] =
                target->cells[(target->rows - 1 - row) * target->lanes + lane];
}

static inline void mb_shuffle_colors(uint8_t *colors, int count, mb_random *random)
{
    for (int i = count - 1; i > 0; i--) {
        int other = mb_random_below(random, i + 1);
        uint8_t color = colors[i];
        colors[i] = colors[other];
        colors[other] = color;
    }
}
