// The render step: a recording becomes a video, a folder of frames or one still.
#pragma once

#include "pipeline/run.h"
#include "pipeline/staging.h"
#include "render/render.h"

typedef enum {
    MB_FILM_VIDEO,
    MB_FILM_FRAMES,
    MB_FILM_STILL,
} mb_film_form;

typedef struct {
    mb_film_form form;
    const char *path; // the file, or the folder of frames
    // Film time. Frames are drawn from `from` up to but not including `to`, which may be past the
    // end; a still is drawn at `from`.
    double from, to;
    mb_render_options look; // with its size filled in; the run sets its workers
} mb_film_options;

typedef struct {
    int first, count;
} mb_frame_range;

// Checks all that can be checked without a recording, and stages the output.
mb_staging *mb_film_prepare(const mb_film_options *options, mb_error *error);
// A video takes its sound from the file `soundtrack`, which is made first if it is missing.
bool mb_film_write(const mb_recording *recording, const char *soundtrack,
                   const mb_film_options *options, mb_staging *staging, mb_run run,
                   mb_frame_range *frames, mb_error *error);
// Both, for the baked episode in a folder. It also tells whether the recording is painted.
bool mb_film(const char *folder, const mb_film_options *options, mb_run run, mb_frame_range *frames,
             bool *painted, mb_error *error);
