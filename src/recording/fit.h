// Picks the few keys whose straight lines stay close to a value known at every step.
#pragma once

#include "recording/track.h"

enum {
    MB_FIT_STEPS = 128 // in a window, at most
};

// Samples and tolerances are in quanta, the track's whole numbers.
typedef struct {
    mb_float4 samples[MB_FIT_STEPS + 1]; // the first is the last of the window before
    mb_int4 origin;                      // taken from the samples, so that floats can hold them
    int first_step, steps;
    float tolerance;
    float sphere; // the radius to which lines are scaled back, as quaternions are; else 0
} mb_fit_window;

// Starts an empty track, and adds no key while the value rests.
void mb_fit(mb_track_writer *track, const mb_fit_window *window);
