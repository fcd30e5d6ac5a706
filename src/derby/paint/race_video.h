// A race as a film: a countdown, the race with its standings and its real sound, a finish in slow
// motion, and the result.
#pragma once

#include "derby/art/art.h"
#include "derby/art/theme.h"
#include "derby/kernel/race.h"
#include "pipeline/run.h"

// Only the art, the setup and the names are needed.
typedef struct {
    const mb_art *art; // from mb_art_load
    mb_race_setup setup;
    // UTF-8, one for each marble. Marbles with one name are one person's, and look alike; the
    // result lists each person once, by their best marble.
    const char *const *names;
    int winners;          // people; 0 for one
    const char *title;    // NULL for "Marble Derby"
    const char *footnote; // under the result; NULL for the race's seed, mode and hash
    mb_theme theme;
    int width, height; // 0 for 1080 by 1920
    int fps;           // 0 for 30
    mb_run run;
} mb_race_video_options;

// Writes the whole MP4, or leaves the path as it was.
bool mb_race_video_write(const mb_race_video_options *options, const char *path, mb_error *error);
