// The cascade: marbles fall through pegs and rocking plates into a bin. It sorts nothing: its
// picture is painted, each marble taking the colour of the place where it came to rest.
#pragma once

#include "machines/machine.h"

enum {
    MB_CASCADE_MIN_SIDE = 12, // of the picture, in marbles: one pair of doors is this wide
    MB_CASCADE_MAX_SIDE = 400,
    MB_CASCADE_MAX_MARBLES = 50000,
};

float mb_cascade_aspect(int lanes, int rows);
mb_plan_function mb_cascade_plan;
mb_bake_function mb_cascade_bake;
