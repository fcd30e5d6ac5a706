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

bool mb_watch_races(const mb_library *library, const mb_watched_races *races, mb_error *error)
{
    uint64_t taken = 0;
    bool failed = false;
#pragma omp parallel num_threads(races->workers ? races->workers : omp_get_max_threads())
    {
        mb_error own;
        int worker = omp_get_thread_num();
        mb_race *race = mb_race_create(library, (mb_race_setup){.marbles = races->marbles}, &own);
        bool going = race;
        for (uint64_t next;
             going && (next = __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED)) < races->count;) {
            if (worker == 0)
                mb_report_progress(races->progress, races->stage, (double)next / races->count);
            going = races->watch(races->context, race, next, worker, &own);
        }
        if (!going && !__atomic_exchange_n(&failed, true, __ATOMIC_RELAXED)) {
            __atomic_store_n(&taken, races->count, __ATOMIC_RELAXED);
            *error = own;
        }
        mb_race_destroy(race);
    }
    return !failed;
}
