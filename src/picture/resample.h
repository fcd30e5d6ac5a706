// Averages a picture's light over each cell of a grid.
#pragma once

#include <stdbool.h>

#include "base/color.h"
#include "picture/libvips.h"

typedef struct {
    int columns, rows;
    double aspect; // width over height of the whole grid, which is centred on the picture
} mb_grid;

// `image` is sRGB in 16-bit numbers from 0 to `white`; a fourth band is alpha, laid onto white.
// It is read once, to its last row, so that a truncated file fails even where it is cropped.
bool mb_resample(VipsImage *image, int white, mb_grid grid, mb_color *cells);
