// Averages a photo's light over each cell of a grid.
#pragma once

#include "picture/photo.h"

// In the photo's pixels. It may reach beyond them, where there is only background.
typedef struct {
    double left, top, width, height;
} mb_crop;

// Fills columns * rows cells, row by row from the top left.
void mb_resample(const mb_photo *photo, mb_crop crop, mb_color background, int columns, int rows,
                 mb_color *cells);
