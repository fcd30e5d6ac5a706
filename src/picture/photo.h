// A picture file as it is meant to be seen: upright, in linear sRGB, and of about a megapixel at
// most.
#pragma once

#include "base/color.h"
#include "base/error.h"

typedef struct {
    int width, height;
    mb_vec3 *light; // row by row from the top left; release it with g_free
} mb_photo;

// The file is read to its last row, so a truncated one always fails.
bool mb_photo_read(const char *path, mb_color background, int workers, mb_photo *photo,
                   mb_error *error);
