#pragma once

#include "base/progress.h"
#include "derby/names/contest.h"

// Runs any heats on `workers` threads, 0 for every core, and then the final.
mb_contest *mb_run_contest(const mb_card *card, const mb_library *library, int workers,
                           mb_progress progress, mb_error *error);
