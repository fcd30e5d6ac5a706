// All that the window shows but the film: the timeline, the status, the keys, and messages.
#pragma once

#include <cairo.h>

#include "preview/easel.h"
#include "preview/player.h"

// In pixels. The panel runs along the bottom of the window, clear of the picture.
enum {
    MB_PANEL_HEIGHT = 92,
    MB_PANEL_LEAST_WIDTH = 480,
    MB_TIMELINE_HEIGHT = 28, // at the panel's top
    MB_TIMELINE_MARGIN = 14,
};

// `shown` may be NULL.
void mb_panel_draw(cairo_t *pen, mb_size window, const mb_player *player, const mb_live_view *shown,
                   bool awaits_sound);
// The film time at a place on the timeline.
double mb_panel_time_at(mb_size window, const mb_player *player, int x);
