// Draws a run of frames, and hands each one on while the next is being drawn.
#pragma once

#include "base/progress.h"
#include "render/render.h"

typedef struct {
    // Called on another thread, in order, one frame at a time.
    bool (*take)(void *context, int frame, const uint8_t *pixels, mb_error *error);
    void *context;
} mb_frame_sink;

bool mb_frame_loop(mb_renderer *renderer, int first, int count, mb_frame_sink sink,
                   mb_progress progress, mb_error *error);
