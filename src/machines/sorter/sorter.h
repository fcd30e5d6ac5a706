// The sorter: a machine that sorts shuffled marbles into a picture.
#pragma once

#include "machines/machine.h"

enum {
    MB_SORTER_MAX_LANES = 96,
    MB_SORTER_MAX_ROWS = 96,
};

int mb_sorter_default_groups(int lanes);
float mb_sorter_aspect(int lanes, int rows);
bool mb_sorter_check_groups(int lanes, int groups, mb_error *error);
mb_plan_function mb_sorter_plan;
mb_bake_function mb_sorter_bake;
