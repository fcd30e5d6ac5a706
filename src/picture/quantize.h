// Gives each marble a palette colour: k-means in Oklab, with the same result on every run.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/color.h"

typedef struct {
    int limit;           // of colours, from 1 to MB_MAX_COLORS
    const GArray *stock; // of mb_color, to choose from; NULL for any colours
    bool dither;
} mb_quantize_options;

// Fills the palette and cells of a mosaic whose size is set. Without a stock, `limit` different
// colours or fewer are kept exactly. The palette runs from dark to light, without repeated or
// unused colours.
void mb_quantize(const mb_color *colors, const mb_quantize_options *options, mb_mosaic *mosaic);
// The different colours, in order of appearance. False if there are more than `limit`.
bool mb_collect_colors(const mb_color *colors, int count, int limit, mb_palette *palette);
