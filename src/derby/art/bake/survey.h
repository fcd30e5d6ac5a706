// Replays many races on every core, and tells a tally where the marbles went.
#pragma once

#include "base/progress.h"
#include "derby/art/plane.h"
#include "derby/kernel/race.h"

// Every seed from `first` to `last`, in each mode.
typedef struct {
    int marbles;
    uint64_t first, last;
} mb_races;

// A marble, in the coordinates of the module that it is in.
typedef struct {
    mb_xy at;
    int module;
} mb_spot;

typedef struct {
    mb_race_setup race;
    int step;
    int marbles; // how many are on the board, in a module or not
    int count;
    mb_spot spots[MB_RACE_MAX_MARBLES];
} mb_sighting;

typedef struct {
    const mb_library *library;
    mb_races races;
    // Each worker has its own tally, which these are called with. Either may be NULL.
    mb_touch_handler *touched;
    void (*seen)(void *tally, const mb_sighting *sighting);
    int every;     // steps from one sighting to the next
    void *tallies; // an array of `workers`
    size_t tally_size;
    int workers;
    mb_progress progress;
    const char *stage;
} mb_survey;

// Turns 0 into the number of cores.
int mb_survey_workers(int workers);
// Fails if a marble sticks.
bool mb_survey_run(const mb_survey *survey, mb_error *error);
