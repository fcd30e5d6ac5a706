// Draws pictures on a thread of its own, so that the window never waits for one.
#pragma once

#include <SDL.h>

#include "preview/governor.h"
#include "preview/take.h"

typedef struct {
    mb_take *take;
    int frame;
    mb_shot shot;
    mb_size size;
    bool traced;
    bool hasty;   // as in mb_render_options
    bool playing; // it may reuse what has not changed since the picture before
    int round;    // of the path tracer; each after round 0 adds its samples to the picture before
} mb_live_view;

enum {
    MB_SAMPLES_A_ROUND = 2
};

typedef struct {
    mb_live_view view;
    SDL_Surface *pixels; // SDL_PIXELFORMAT_RGB888; NULL on failure
    mb_error error;
    double seconds; // that it took
} mb_sketch;

// Accepts NULL.
void mb_sketch_destroy(mb_sketch *sketch);

typedef struct mb_easel mb_easel;

mb_easel *mb_easel_create(void);
// Waits for the picture in hand.
void mb_easel_destroy(mb_easel *easel);
// An SDL_USEREVENT announces the picture.
void mb_easel_start(mb_easel *easel, mb_live_view view);
// NULL until there is one.
mb_sketch *mb_easel_collect(mb_easel *easel);
