// Text in any script, set in white on a dark plate, to lay over frames.
#pragma once

#include <stdint.h>

#include "base/error.h"

// In pixels. The plate is centred across it, and no larger than its text needs.
typedef struct {
    int left, top, width, height;
    double letter_size; // smaller if the text would not fit
    bool at_bottom;     // else at the top
} mb_caption_area;

// Clear of what Shorts, Reels and TikTok put over a tall frame, and of a player's controls in any
// other.
mb_caption_area mb_safe_caption_area(int frame_width, int frame_height);

typedef struct mb_caption mb_caption;

// `text` is plain UTF-8, in which \n typed as two characters also starts a line. It is refused if
// no installed font has one of its characters.
mb_caption *mb_caption_create(const char *text, mb_caption_area area, mb_error *error);
// `pixels` is packed 8-bit sRGB triples, of a frame that holds the area.
void mb_caption_lay(const mb_caption *caption, float opacity, uint8_t *pixels, int frame_width);
// The caption's own cairo_surface_t, and where it goes in the frame.
struct _cairo_surface *mb_caption_plate(const mb_caption *caption, int *left, int *top);
void mb_caption_destroy(mb_caption *caption);
