// What a frame shows of a tower, and how.
#pragma once

#include "derby/art/art.h"
#include "derby/art/theme.h"
#include "derby/board/board.h"

typedef struct {
    float width, height; // pixels
    float covered;       // pixels at the top that the host covers, with standings for example
    int32_t theme;
    int32_t transparent; // no sky and no back wall
    int32_t calm;        // for reduced motion: no zoom, no panning and a still sky
    float least_em;      // pixels, of a label's text
} mb_screen;

typedef struct {
    mb_screen screen;
    mb_xy origin; // the pixel of the board's 0, 0
    float scale;  // pixels a board unit
} mb_view;

static inline mb_xy mb_view_pixel(const mb_view *view, mb_xy point)
{
    return view->origin + point * view->scale;
}

static inline mb_xy mb_view_point(const mb_view *view, mb_xy pixel)
{
    return (pixel - view->origin) / view->scale;
}

// Some modules between the rails: a race's board, or one module alone.
typedef struct {
    const mb_art *art;
    int count;
    int modules[MB_MAX_MODULES]; // from the top down
    float tops[MB_MAX_MODULES];  // y of each of those
    float top, bottom;           // y where the rails start and end
    float finish;                // y of the line; below `bottom` for none
    float first_depth, length;   // the theme's depth is first_depth + y / length
} mb_tower;

mb_tower mb_board_tower(const mb_art *art, const mb_board *board);
// The module is coloured as if the library were stacked in its own order.
mb_tower mb_module_tower(const mb_art *art, int module);

static inline mb_tones mb_tower_tones(const mb_tower *tower, const mb_view *view, float y)
{
    return mb_theme_tones(view->screen.theme, tower->first_depth + y / tower->length);
}

// A frame is these three in order, then the marbles. Marbles' shadows go before the last.
void mb_display_sky(mb_display *display, const mb_tower *tower, const mb_view *view, float time);
void mb_display_back_wall(mb_display *display, const mb_tower *tower, const mb_view *view);
void mb_display_tower(mb_display *display, const mb_tower *tower, const mb_view *view);
