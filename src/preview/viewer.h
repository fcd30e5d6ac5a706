// The window: the picture with the film's titles, and the panel under it.
#pragma once

#include "preview/panel.h"

typedef struct {
    SDL_Window *window;
    SDL_Surface *canvas; // what it shows
    // The titles' plates at the picture's size, so that each is scaled only once.
    cairo_surface_t *plates[MB_TITLE_COUNT];
    mb_take *plates_take;
    int plates_width;
} mb_viewer;

// Starts SDL. Fails if there is no display.
bool mb_viewer_create(mb_viewer *viewer, const char *name, const mb_production *production,
                      mb_error *error);
// Stops SDL.
void mb_viewer_destroy(mb_viewer *viewer);

mb_size mb_viewer_size(const mb_viewer *viewer);
// Where the film's frame goes in the window.
SDL_Rect mb_viewer_picture(const mb_viewer *viewer, const mb_production *production);
// `sketch` may be NULL.
bool mb_viewer_show(mb_viewer *viewer, const mb_player *player, const mb_sketch *sketch,
                    bool awaits_sound, mb_error *error);
