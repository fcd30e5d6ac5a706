// A cascade at work. Nothing here knows a colour until the marbles have come to rest.
#pragma once

#include "machines/cascade/cascade.h"
#include "machines/cascade/hardware.h"

#define MB_CASCADE_STALL_SECONDS 10

typedef struct {
    mb_cascade_layout layout;
    mb_assembly assembly;
    mb_cast cast;
    mb_world *world;
    float speeds[MB_CASCADE_DRIVES];
    int released, landed; // marbles under the hinges, and in the bin
    int most_landed;
    float flow;           // out of the hopper, in rows a second, smoothed
    double last_progress; // when `most_landed` last rose
    bool finished;        // every marble is at rest in the bin
} mb_cascade_run;

// Fills the hopper. No step has been taken.
bool mb_cascade_run_create(mb_cascade_run *run, const mb_bake_options *options, mb_error *error);
void mb_cascade_run_destroy(mb_cascade_run *run);

// Call before each step. Sets `speeds`; false once the run has finished or stalled.
bool mb_cascade_control(mb_cascade_run *run);
bool mb_is_in_bin(const mb_cascade_layout *layout, mb_vec3 position);

// Gives each marble the target's colour at its place, in `colors`, and reads the result from them.
bool mb_cascade_paint(const mb_cascade_run *run, const mb_mosaic *target, uint8_t *colors,
                      mb_bake_result *result, mb_error *error);
// Around the lowest marble that is not in the bin: any others wait behind it.
mb_bounds mb_cascade_stall_place(const mb_cascade_run *run);
// A text to free, or NULL if memory ran out.
char *mb_describe_cascade_stall(const mb_cascade_run *run);
