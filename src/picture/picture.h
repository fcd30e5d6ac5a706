// A picture becomes the target: one palette colour for each marble.
#pragma once

#include "base/color.h"
#include "base/error.h"

enum {
    MB_PICTURE_MAX_MEGAPIXELS = 500
};

typedef struct {
    const char *source; // any file that libvips reads, or "procedural:sunset"
    int lanes, rows;
    float aspect; // physical width over height of the result; the middle is cropped to it
    int colors;   // at most this many, from 1 to MB_MAX_COLORS
    int workers;  // 0 for every core
} mb_picture_options;

// The palette runs from dark to light, and each of its colours is used.
bool mb_picture_load(const mb_picture_options *options, mb_mosaic *mosaic, mb_error *error);
void mb_mosaic_destroy(mb_mosaic *mosaic);
