// Chooses between all the workers and one. A step has several barriers, so when other programs hold
// the cores, a team waits far longer than one worker would take. Either gives the same result.
#pragma once

#include <stdbool.h>

// A zeroed pacer starts with all the workers.
typedef struct {
    bool solo;
    bool on_trial;       // `solo` has been flipped to see whether that is faster
    double elapsed;      // since the last flip or trial, s
    int steps;           // in that time
    double patience;     // how long to go before the next trial, s
    double cost_to_beat; // seconds a step
} mb_pacer;

void mb_pacer_note_step(mb_pacer *pacer, double seconds);
