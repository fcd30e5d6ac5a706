// Many races, on many cores.
#pragma once

#include "derby/kernel/race.h"

// Runs the race of each result's setup, and fills in the rest. All must have as many marbles.
// `workers` is 0 for every core.
bool mb_run_races(const mb_library *library, mb_race_result *results, int count, int workers,
                  mb_error *error);
