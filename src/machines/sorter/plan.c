// Foresees how long a bake will last.
#include "machines/sorter/sorter.h"

#define SECONDS_A_MARBLE 1.3 // in one group, on photographs

bool mb_sorter_plan(const mb_bake_options *options, mb_plan *plan, mb_error *error)
{
    const mb_mosaic *target = options->target;
    double seconds = 10 + SECONDS_A_MARBLE * target->lanes * target->rows / options->groups;
    *plan = (mb_plan){seconds, 1.2 * seconds};
    return mb_sorter_check_groups(target->lanes, options->groups, error);
}
