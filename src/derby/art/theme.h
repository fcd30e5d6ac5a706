// Colours. They follow depth down the tower: dawn to dusk, or dusk to night.
#pragma once

#include "derby/art/display.h"

typedef enum {
    MB_THEME_DAY,
    MB_THEME_STARLIGHT,
    MB_THEME_COUNT,
} mb_theme;

// For text on anything pale, in either theme.
#define MB_DARK_INK 0x241a45ffU

extern const char *const mb_theme_names[MB_THEME_COUNT + 1]; // ends with NULL

typedef struct {
    mb_rgba sky, cloud;
    mb_rgba back_wall, shadow;
    mb_rgba lip, band; // the front faces
    mb_rgba top, side; // the receding faces that look straight up and straight right
    mb_rgba card, ink; // behind text, and text
} mb_tones;

// `depth` runs from 0 at the start to 1 at the finish.
mb_tones mb_theme_tones(mb_theme theme, float depth);
mb_rgba mb_receding_tone(const mb_tones *tones, mb_xy normal);
