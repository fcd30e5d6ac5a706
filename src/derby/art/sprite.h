// Marbles are two sprites: a pattern that turns with the roll, under shading that stays put.
// A sprite's number says all about it, so a painter shades each once and keeps it.
#pragma once

#include "derby/art/display.h"

// A skin changes the pattern and never the hue.
typedef enum {
    MB_SKIN_GLASS,
    MB_SKIN_CATS_EYE,
    MB_SKIN_SWIRL,
    MB_SKIN_ONIONSKIN,
    MB_SKIN_AGATE,
    MB_SKIN_STEELIE, // it mirrors the room, so its horizon stays level
    MB_SKIN_COUNT,
} mb_skin;

enum {
    MB_MARBLE_COLORS = 18
};

typedef struct {
    int32_t color; // below MB_MARBLE_COLORS
    int32_t skin;
} mb_marble_look;

// The first six differ most in colour, and each has its own pattern.
mb_marble_look mb_default_look(int entrant);
mb_rgba mb_look_color(mb_marble_look look);

void mb_display_marble(mb_display *display, mb_marble_look look, mb_xy centre, float radius,
                       float roll, float opacity);

// Sprites are square; this is the side in pixels.
int mb_sprite_size(int32_t sprite);
// Writes R, G, B and straight alpha for each pixel, row by row.
void mb_sprite_shade(int32_t sprite, uint8_t *pixels);
