#include "derby/draw/run_contest.h"

#include <omp.h>

static bool run_race(mb_contest *contest, int index, const mb_library *library, mb_error *error)
{
    mb_race *race = mb_race_create(library, mb_contest_setup(contest, index), error);
    bool done = race && mb_race_run(race, error) &&
                mb_contest_record(contest, index, mb_race_standing(race), error);
    mb_race_destroy(race);
    return done;
}

mb_contest *mb_run_contest(const mb_card *card, const mb_library *library, int workers,
                           mb_progress progress, mb_error *error)
{
    mb_contest *contest = mb_contest_create(card, error);
    if (!contest)
        return NULL;
    int done = 0;
#pragma omp parallel for if (contest->heats) schedule(dynamic) \
    num_threads(workers ? workers : omp_get_max_threads())
    for (int heat = 0; heat < contest->heats; heat++) {
        mb_error own;
        bool ran = run_race(contest, heat, library, &own);
#pragma omp critical
        if (ran)
            mb_report_progress(progress, "heats", (double)++done / contest->heats);
        else
            *error = own;
    }
    if (done == contest->heats && run_race(contest, contest->heats, library, error))
        return contest;
    mb_contest_destroy(contest);
    return NULL;
}
