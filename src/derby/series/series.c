#include "derby/series/series.h"

#include <omp.h>

static bool run_group(const mb_library *library, mb_race **races, mb_race_result *results,
                      int count, mb_error *error)
{
    for (int i = 0; i < count; i++) {
        if (races[i])
            mb_race_restart(races[i], results[i].setup.seed, results[i].setup.mode);
        else if (!(races[i] = mb_race_create(library, results[i].setup, error)))
            return false;
    }
    if (!mb_race_run_together(races, count, error))
        return false;
    for (int i = 0; i < count; i++)
        results[i] = *mb_race_standing(races[i]);
    return true;
}

bool mb_run_races(const mb_library *library, mb_race_result *results, int count, int workers,
                  mb_error *error)
{
    // The error is that of the earliest group, however the threads share them.
    int first_failure = count;
#pragma omp parallel num_threads(workers ? workers : omp_get_max_threads())
    {
        mb_race *races[MB_RACES_TOGETHER] = {0};
        mb_error own;
        int failure = count;
#pragma omp for schedule(monotonic : dynamic) nowait
        for (int first = 0; first < count; first += MB_RACES_TOGETHER) {
            int size = count - first < MB_RACES_TOGETHER ? count - first : MB_RACES_TOGETHER;
            if (failure == count && !run_group(library, races, results + first, size, &own))
                failure = first;
        }
#pragma omp critical
        if (failure < first_failure) {
            first_failure = failure;
            *error = own;
        }
        for (int i = 0; i < MB_RACES_TOGETHER; i++)
            mb_race_destroy(races[i]);
    }
    return first_failure == count;
}
