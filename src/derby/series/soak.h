// Runs many races and watches every marble at every step, from outside the kernel.
#pragma once

#include "base/progress.h"
#include "derby/kernel/race.h"

typedef struct {
    uint64_t first_seed; // each race takes the next seed, and the next mode in turn
    int races;
    int marbles;
    int workers; // 0 for every core
    mb_progress progress;
} mb_soak_options;

typedef struct {
    double least, mean, most;
} mb_spread;

typedef struct {
    // Races in which a marble left the rails, crossed a segment or never finished.
    int escapes, pass_throughs, stuck;
    mb_race_setup first_fault; // if there was one
    float nearest_wall;        // least distance from a marble's centre to a wall after any step

    // The rest is of the races that finished.
    mb_spread winner_time, last_time; // s
    double half_leader_wins;          // share won by the first marble to reach half height
    double lead_changes;              // in a race, on average, with the lead noted each second
    int wins[MB_RACE_MAX_MARBLES];    // by entrant
    double chi_square, p_value;       // of `wins` against equal chances
} mb_soak_report;

bool mb_soak(const mb_library *library, const mb_soak_options *options, mb_soak_report *report,
             mb_error *error);

// The chance of a statistic at least this large.
double mb_chi_square_tail(double statistic, int degrees_of_freedom);
