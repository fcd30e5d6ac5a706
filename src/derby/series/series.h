// Many races, on many cores.
#pragma once

#include "base/progress.h"
#include "derby/kernel/race.h"

// Runs the race of each result's setup, and fills in the rest. All must have as many marbles.
// `workers` is 0 for every core.
bool mb_run_races(const mb_library *library, mb_race_result *results, int count, int workers,
                  mb_error *error);

// Races that are watched step by step, which mb_run_races does not allow.
typedef struct {
    int marbles;
    uint64_t count;
    // Restarts the worker's own race as number `index`, and steps it. Workers count from 0.
    bool (*watch)(const void *context, mb_race *race, uint64_t index, int worker, mb_error *error);
    const void *context;
    int workers; // 0 for every core
    mb_progress progress;
    const char *stage;
} mb_watched_races;

// Stops at the first that fails.
bool mb_watch_races(const mb_library *library, const mb_watched_races *races, mb_error *error);
