// Runs any machine to its end, recording every step.
#pragma once

#include "machines/machine.h"
#include "physics/world.h"
#include "recording/recording.h"

typedef struct {
    void *run; // for the two functions
    // Sets the speeds and LEDs for the next step, and how much of the work is done, from 0 to 1.
    // False once the run has finished or stalled.
    bool (*control)(void *run, double *done);
    // Called after the last step. A painted machine also gives the recorder its colours.
    bool (*read_result)(void *run, mb_recorder *recorder, mb_bake_result *result, mb_error *error);
    const mb_cast *cast;
    mb_world *world;
    const float *speeds;  // of each drive
    const mb_color *leds; // NULL if the cast has none
} mb_running_machine;

// The body of an mb_bake_function.
bool mb_record_run(mb_running_machine machine, const char *folder, mb_progress progress,
                   mb_bake_result *result, mb_error *error);

// All that a result takes from the world, with a picture of empty cells, or of NULL if memory ran
// out.
mb_bake_result mb_begin_result(const mb_world *world, const mb_cast *cast, int lanes, int rows);
