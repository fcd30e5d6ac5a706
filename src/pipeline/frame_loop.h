// Draws frames, and hands each one on while the next is being drawn.
#pragma once

#include "pipeline/production.h"

typedef struct {
    // Called on another thread, in order, one frame at a time. The pixels have their titles.
    bool (*take)(void *context, int frame, const uint8_t *pixels, mb_error *error);
    void *context;
} mb_frame_sink;

// `frames` is an array of int, rising.
bool mb_frame_loop(const mb_production *production, const GArray *frames, mb_frame_sink sink,
                   mb_progress progress, mb_error *error);
