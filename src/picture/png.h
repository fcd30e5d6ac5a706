// PNG writers. They write PNG whatever the path's extension.
#pragma once

#include "base/color.h"
#include "base/error.h"

// One pixel a marble. Only a mosaic with empty cells has alpha, and those cells are transparent.
bool mb_png_write_mosaic(const mb_mosaic *mosaic, const char *path, mb_error *error);
// `pixels` is width * height packed 8-bit sRGB triples, from the top left. `comment` may be NULL.
bool mb_png_write_frame(const uint8_t *pixels, int width, int height, const char *comment,
                        const char *path, mb_error *error);
