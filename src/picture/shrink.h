// Makes a large picture small as it streams by, averaging its light rather than its numbers.
#pragma once

#include <stdbool.h>

#include "picture/libvips.h"

// `image` is as mb_to_whole_numbers leaves it; its numbers follow the curve of sRGB unless they are
// `linear`. The result is in memory, in 16 bits, with the same curve and metadata; NULL on failure.
VipsImage *mb_shrink(VipsImage *image, int factor, bool linear);
