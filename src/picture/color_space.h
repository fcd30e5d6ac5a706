// From the numbers that a file holds to sRGB. Each image returned is new, or NULL on failure.
#pragma once

#include <stdbool.h>

#include "picture/libvips.h"

// `format` is the start of the loader's name, such as "tiff".
bool mb_loaded_by(VipsImage *image, const char *format);
// Grey or RGB, that is.
bool mb_is_float_tiff(VipsImage *image);
bool mb_is_cmyk(VipsImage *image);
bool mb_has_profile(VipsImage *image);
// 1 for grey, 3 or 4. A band after these is alpha.
int mb_color_bands(VipsImage *image);

// Grey, RGB or CMYK, in 8 or 16 bits. `float_white` is the white of a floating-point TIFF.
VipsImage *mb_to_whole_numbers(VipsImage *image, double float_white);
// From 16 bits to 16 bits, by the image's profile if it has one.
VipsImage *mb_to_srgb(VipsImage *image);
// The light of each number from 0 to `white`. Free it.
float *mb_light_table(int white, bool linear);
