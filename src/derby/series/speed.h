// The race benchmark: six-marble races a second on one core, each on its own seed's board.
#pragma once

#include "derby/kernel/race.h"

// Another engine's race, from the board and the starting places of one that has not yet stepped.
// Returns the steps that it took.
typedef int mb_peer_race(const mb_race *race);

typedef struct {
    double races_per_s; // of processor time
    double steps_per_race;
} mb_race_rate;

typedef struct {
    mb_race_rate together; // as books run them
    mb_race_rate alone;    // one at a time
    mb_race_rate peer;     // zero without one
} mb_race_speed;

// `peer` may be NULL.
bool mb_bench_races(const mb_library *library, mb_peer_race *peer, mb_race_speed *speed,
                    mb_error *error);
