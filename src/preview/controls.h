// What the keys and the mouse do.
#pragma once

#include "preview/preview.h"
#include "preview/viewer.h"

typedef struct {
    mb_player *player;
    const mb_viewer *viewer;
    const mb_preview_options *options;
    int button; // that went down on the picture and is still down; 0 for none
    bool closed;
} mb_controls;

// Returns whether the window needs to be drawn again.
bool mb_controls_handle(mb_controls *controls, const SDL_Event *event);
