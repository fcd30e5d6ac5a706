// The display list: what a painter draws, in order and in pixels from the top left. It is two flat
// arrays of 32-bit words, so a page can read it straight from WebAssembly memory.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "derby/art/plane.h"

// 0xRRGGBBAA in sRGB, with straight alpha.
typedef uint32_t mb_rgba;

typedef enum {
    // One path, filled by the non-zero rule: `count` points from point `first`. A point whose x is
    // NaN ends each polygon. If `fade` differs from `color`, a vertical gradient runs from `color`
    // at y to `fade` at y + height.
    MB_DRAW_FILL,
    // The box x, y, width, height, with corners rounded to the radius `amount`.
    MB_DRAW_BOX,
    // Sprite `first` (sprite.h), scaled to width by height and turned clockwise by `amount`
    // radians about its centre, which is at x, y. Only the alpha of `color` counts.
    MB_DRAW_SPRITE,
    // Text `first`, which is a marble's number for its name: one bold line, `height` pixels an em,
    // from x rightward, with its middle at y. If it is wider than `width`, it ends in an ellipsis.
    MB_DRAW_TEXT,
} mb_draw_kind;

// Ten words.
typedef struct {
    int32_t kind;
    mb_rgba color, fade;
    int32_t first, count;
    float x, y, width, height, amount;
} mb_draw;

// Start it zeroed.
typedef struct {
    MB_ARRAY(mb_draw) draws;
    MB_ARRAY(mb_xy) points;
    bool incomplete; // memory ran out
} mb_display;

// Empties it and keeps its memory.
void mb_display_clear(mb_display *display);
void mb_display_free(mb_display *display);

void mb_display_add(mb_display *display, mb_draw draw);
// Each corner lands at origin + corner * scale. Polygons of one colour in a row become one path,
// so they show no seams, and do not darken where they overlap.
void mb_display_polygon(mb_display *display, mb_polygon polygon, mb_xy origin, float scale,
                        mb_rgba color);
// A polygon like any other, which a round MB_DRAW_BOX is not.
void mb_display_disc(mb_display *display, mb_xy centre, float radius, mb_rgba color);
// Shades from `top` at y = from to `bottom` at y = to.
void mb_display_gradient(mb_display *display, mb_polygon polygon, float from, float to, mb_rgba top,
                         mb_rgba bottom);
void mb_display_box(mb_display *display, mb_box box, float radius, mb_rgba color);

// Alpha is mixed like the other channels.
mb_rgba mb_rgba_mix(mb_rgba from, mb_rgba to, float share);
// Scales the alpha.
mb_rgba mb_rgba_fade(mb_rgba color, float opacity);

#define MB_WHITE 0xffffffffU
#define MB_BLACK 0x000000ffU
// A box as a polygon, for the rest of the enclosing block.
#define MB_RECTANGLE(left, top, right, bottom) \
    ((mb_polygon){(mb_xy[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4})
