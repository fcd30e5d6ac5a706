// Watches one race from outside the kernel, through the marbles' positions alone.
#pragma once

#include "derby/kernel/race.h"

typedef struct {
    bool escaped, passed_through;
    float nearest_wall2; // the square of the least distance from a marble's centre to a wall
    int half_leader;     // the first marble to reach half height
    int lead_changes;
} mb_audit;

// Steps a race that has just started to its end.
mb_audit mb_audit_race(mb_race *race);

// Checks one move of a marble, which started in the `*level`th module from the top or near it.
void mb_audit_move(const mb_board *board, mb_point from, mb_point to, int *level, mb_audit *audit);
