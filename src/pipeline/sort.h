// Every step in one go, leaving only the film.
#pragma once

#include "pipeline/bake.h"
#include "pipeline/film.h"

// Until the film is whole, its bake and parts are kept for the next try beside the output, in
// film.mp4.unfinished. A run that does not end with the picture is kept in film.stalled.
// A video that is up to date needs no bake. `baked` is as for mb_bake_into.
bool mb_sort(const mb_settings *settings, const mb_film_options *options, mb_run run,
             mb_bake_result *baked, mb_film_result *filmed, mb_error *error);
