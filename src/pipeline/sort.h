// Every step in one go, leaving only the film.
#pragma once

#include "pipeline/bake.h"
#include "pipeline/film.h"

// A run that does not end with the picture is kept beside the output: film.stalled for film.mp4.
// `result` is as for mb_bake_into.
bool mb_sort(const mb_settings *settings, const mb_film_options *options, mb_run run,
             mb_bake_result *result, mb_frame_range *frames, mb_error *error);
