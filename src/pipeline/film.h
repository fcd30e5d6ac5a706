// The render step: a bake becomes a video, a folder of frames or one picture.
#pragma once

#include "pipeline/parts.h"
#include "pipeline/run.h"
#include "pipeline/staging.h"

enum {
    MB_MAX_SHARDS = 1000
};

typedef enum {
    MB_FILM_VIDEO,
    MB_FILM_FRAMES,
    MB_FILM_STILL,
    MB_FILM_COVER,
    MB_FILM_SHEET,
} mb_film_form;

typedef struct {
    mb_film_form form;
    const char *path; // the file, or the folder of frames; a shard of a video needs none
    // Film time. Frames are drawn from `from` up to but not including `to`, which may be past the
    // end; a still is drawn at `from`.
    double from, to;
    mb_render_options look; // a size of 0 is the episode's
    int shard, shards;      // draw only this share of the parts, counted from 1; 0 for all
    bool join;              // draw nothing, and fail unless every part is there
    bool force;             // replace files that are not ours
} mb_film_options;

typedef struct {
    mb_frame_range frames; // of a shard, the count is its own share
    int drawn;             // the rest were up to date
    bool up_to_date;       // so was the output itself, which is untouched
    int width, height, fps;
    bool painted;
} mb_film_result;

// Of all that a video or picture depends on. It needs no bake, and so cannot tell one from another.
bool mb_order_mark(const mb_episode *episode, const mb_film_options *options, mb_mark *mark,
                   mb_error *error);

// Checks all that can be checked without a recording, and stages the output. For a shard of a
// video, which has none, `staging` is left NULL.
bool mb_film_prepare(const mb_film_options *options, mb_staging **staging, mb_error *error);
bool mb_film_write(const mb_production *production, const mb_film_options *options,
                   mb_staging *staging, mb_run run, mb_film_result *result, mb_error *error);
// Both of those, for the baked episode in a folder. `settings` overrule its episode.ini.
bool mb_film(const char *folder, const mb_settings *settings, const mb_film_options *options,
             mb_run run, mb_film_result *result, mb_error *error);

// Puts a video or picture in place, unless somebody's file has come there since it was staged.
bool mb_film_commit(const mb_film_options *options, mb_staging *staging, mb_error *error);
