// Single pictures of a film. Each is written straight to its path, as a PNG.
#pragma once

#include "pipeline/mark.h"
#include "pipeline/production.h"
#include "pipeline/run.h"

bool mb_write_still(const mb_production *production, double film_time, mb_mark mark,
                    const char *path, mb_error *error);
// The film at its cover time, with its title and no caption.
bool mb_write_cover(const mb_production *production, mb_mark mark, const char *path,
                    mb_error *error);
// One place as the bake in the folder `out` ends.
bool mb_write_close_up(const char *out, mb_bounds place, mb_run run, const char *path,
                       mb_error *error);
