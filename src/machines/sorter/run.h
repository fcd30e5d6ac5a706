// A sorter at work: the machine, its marbles in a world, and a controller for each group.
#pragma once

#include "machines/sorter/controller.h"
#include "machines/sorter/machine.h"
#include "machines/sorter/sorter.h"

#define MB_STALL_SECONDS 60

typedef struct {
    mb_sorter_machine machine;
    mb_cast cast;
    mb_world *world;
    mb_controller *controllers;
    uint8_t *columns; // the target, lane by lane from the bottom up
    uint8_t *colors;  // of each marble; a group's marbles are numbered like its part of `columns`
    int *groups;      // of each marble, which never leaves it
    float *speeds;    // of every drive
    mb_color *leds;
    int *read_at; // for each marble: its group's placed count when it was last read, or -1
    int placed;
    double last_progress; // when a marble was placed, or offered to the lanes as they now stand
} mb_sorter_run;

bool mb_sorter_check(const mb_bake_options *options, mb_error *error);
// Shuffles the marbles into their chambers. No step has been taken.
bool mb_sorter_run_create(mb_sorter_run *run, const mb_bake_options *options, mb_error *error);
void mb_sorter_run_destroy(mb_sorter_run *run);

// Before each step of the world: the controllers set `speeds` and `leds`.
void mb_sorter_control(mb_sorter_run *run);

// How long a run goes on after its last marble has been placed.
double mb_closing_seconds(const mb_layout *layout);
// Every marble has gone down a lane, and has had time to come to rest.
bool mb_sorter_has_finished(const mb_sorter_run *run);
bool mb_sorter_has_stalled(const mb_sorter_run *run);

// Reads the picture from where the marbles are, without asking the controllers.
bool mb_sorter_read_result(const mb_sorter_run *run, mb_bake_result *result, mb_error *error);
// The lane that a marble at this point is in, or -1.
int mb_lane_at(const mb_layout *layout, mb_vec3 position);
// Around the lowest marble that is in no lane: any others wait behind it.
mb_bounds mb_stall_place(const mb_sorter_run *run);
// A text to free, or NULL if memory ran out.
char *mb_describe_stall(const mb_sorter_run *run);
