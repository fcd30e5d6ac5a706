#include "machines/machine.h"

#include <stdlib.h>

#include "machines/cascade/cascade.h"
#include "machines/sorter/sorter.h"

const mb_machine mb_machines[] = {
    {.name = "sorter",
     .lanes = {1, MB_SORTER_MAX_LANES, 30},
     .rows = {1, MB_SORTER_MAX_ROWS, 30},
     .max_marbles = MB_SORTER_MAX_LANES * MB_SORTER_MAX_ROWS,
     .check_groups = mb_sorter_check_groups,
     .default_groups = mb_sorter_default_groups,
     .aspect = mb_sorter_aspect,
     .plan = mb_sorter_plan,
     .bake = mb_sorter_bake},
    {.name = "cascade",
     .painted = true,
     .lanes = {MB_CASCADE_MIN_SIDE, MB_CASCADE_MAX_SIDE, 72},
     .rows = {MB_CASCADE_MIN_SIDE, MB_CASCADE_MAX_SIDE, 96},
     .max_marbles = MB_CASCADE_MAX_MARBLES,
     .aspect = mb_cascade_aspect,
     .plan = mb_cascade_plan,
     .bake = mb_cascade_bake},
    {0},
};

void mb_bake_result_destroy(mb_bake_result *result)
{
    free(result->picture.cells);
    free(result->stall);
    *result = (mb_bake_result){0};
}
