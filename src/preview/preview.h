// A live window on a baked episode, with the film's framing, titles and sound.
#pragma once

#include "pipeline/production.h"
#include "pipeline/run.h"

typedef struct {
    mb_render_options look; // what to draw on; its size and quality are the window's to choose
    double from;            // the film time to open at
    double play; // s to play for before closing; 0 to wait, paused, for as long as the user likes
    // Takes each camera key that the user asks for, as a line of episode.ini.
    void (*tell_key)(void *context, const char *line);
    void *context;
} mb_preview_options;

// Of all the time that the film played.
typedef struct {
    double seconds;
    int frames;        // that were shown
    int width, height; // at which they were drawn, on average
} mb_preview_result;

// Returns when the window is closed. `settings` overrule episode.ini, and may be NULL.
bool mb_preview(const char *folder, const mb_settings *settings, const mb_preview_options *options,
                mb_run run, mb_preview_result *result, mb_error *error);
