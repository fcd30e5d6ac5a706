// A picture becomes the target: one palette colour for each marble.
#pragma once

#include <glib.h>

#include "base/color.h"
#include "base/error.h"

enum {
    MB_PICTURE_MAX_MEGAPIXELS = 500,
    MB_PICTURE_MAX_ZOOM = 8,
    MB_USUAL_COLORS = 20,
};

// How a picture is laid onto marbles of any number.
typedef struct {
    mb_color background;    // behind transparent parts, and around a picture that is fitted
    bool fit;               // show all of it, rather than crop it
    float focus_x, focus_y; // shares from the top left: what a crop keeps nearest its middle
    double zoom;            // from 1
    bool dither;
    // At most this many, up to MB_MAX_COLORS. 0 is all of a palette or of pixel art, or else
    // MB_USUAL_COLORS.
    int colors;
} mb_picture_style;

#define MB_USUAL_PICTURE_STYLE \
    ((mb_picture_style){.background = {255, 255, 255}, .focus_x = 0.5f, .focus_y = 0.5f, .zoom = 1})

typedef struct {
    int lanes, rows;
    float aspect; // physical width over height
} mb_grid;

typedef struct mb_picture mb_picture;

// Reads any file that libvips does, or "procedural:sunset". `palette` is from mb_palette_read,
// or NULL to fit one to the picture. `workers` is 0 for every core.
mb_picture *mb_picture_open(const char *source, const mb_picture_style *style, GArray *palette,
                            int workers, mb_error *error);
void mb_picture_close(mb_picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_picture, mb_picture_close)

// Its shape, and the size at which one marble stands for one pixel, or for one block of enlarged
// pixel art. What it does not have is 0.
mb_grid mb_picture_own_grid(const mb_picture *picture);
// The palette runs from dark to light, and each of its colours is used.
mb_mosaic mb_picture_mosaic(const mb_picture *picture, mb_grid grid);
void mb_mosaic_destroy(mb_mosaic *mosaic);
