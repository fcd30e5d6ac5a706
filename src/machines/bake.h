// Runs any machine to its end, recording every step.
#pragma once

#include "machines/machine.h"
#include "physics/world.h"
#include "recording/recording.h"

typedef struct {
    void *run;
    // Sets the speeds and LEDs for the next step, and how much of the work is done, from 0 to 1.
    // False once the run has finished or stalled.
    bool (*control)(void *run, double *done);
    mb_world *world;
    const float *speeds;
    const mb_color *leds;
} mb_running_machine;

// Leaves the recorder to be finished.
bool mb_record_run(mb_running_machine machine, mb_recorder *recorder, mb_progress progress,
                   mb_error *error);

// All that a result takes from the world, with a picture of empty cells, or of NULL if memory ran
// out.
mb_bake_result mb_begin_result(const mb_world *world, const mb_cast *cast, int lanes, int rows);
