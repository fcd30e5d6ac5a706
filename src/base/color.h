// Colours as stored (8-bit sRGB), as light (linear sRGB) and as seen (Oklab).
#pragma once

#include <stdint.h>

#include "base/vec.h"

enum {
    MB_MAX_COLORS = 64
};

typedef struct {
    uint8_t r, g, b;
} mb_color;

typedef struct {
    int count;
    mb_color colors[MB_MAX_COLORS];
} mb_palette;

// A picture made of marbles.
typedef struct {
    int lanes, rows;
    mb_palette palette;
    uint8_t *cells; // palette indices, row by row from the top left
} mb_mosaic;

// In a mosaic that was read from a machine, a place that no marble reached.
#define MB_EMPTY_CELL 255

float mb_srgb_to_linear(float encoded);
float mb_linear_to_srgb(float linear);
mb_vec3 mb_color_to_linear(mb_color color);
// Clips what is out of gamut.
mb_color mb_linear_to_color(mb_vec3 linear);
mb_vec3 mb_linear_to_oklab(mb_vec3 linear);
mb_vec3 mb_oklab_to_linear(mb_vec3 oklab);
