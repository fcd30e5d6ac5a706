#include "derby/art/bake/survey.h"

#include <omp.h>

int mb_survey_workers(int workers)
{
    return workers ? workers : omp_get_max_threads();
}

static void watch_race(const mb_survey *survey, mb_race *race, void *tally)
{
    const mb_board *board = mb_race_board(race);
    uint8_t modules[MB_MAX_MODULES * MB_MAX_MODULE_HEIGHT]; // by whole y
    for (int i = 0; i < survey->library->modules.count; i++)
        for (int y = 0; y < survey->library->modules.items[i].height; y++)
            modules[(int)board->tops[i] + y] = (uint8_t)i;
    mb_sighting sighting = {.race = mb_race_standing(race)->setup};
    mb_disc discs[MB_RACE_MAX_MARBLES];
    while (mb_race_step(race)) {
        if (++sighting.step % survey->every)
            continue;
        mb_race_discs(race, discs);
        int marbles = 0, count = 0;
        for (const mb_disc *disc = discs; disc < discs + sighting.race.marbles; disc++) {
            marbles += !disc->gone;
            if (disc->gone || disc->y < 0 || disc->y >= board->finish)
                continue;
            int module = modules[(int)disc->y];
            sighting.spots[count++] = (mb_spot){{disc->x, disc->y - board->tops[module]}, module};
        }
        sighting.marbles = marbles;
        sighting.count = count;
        survey->seen(tally, &sighting);
    }
}

bool mb_survey_run(const mb_survey *survey, mb_error *error)
{
    uint64_t total = (survey->races.last + 1 - survey->races.first) * MB_MODE_COUNT, taken = 0;
    bool failed = false;
#pragma omp parallel num_threads(survey->workers)
    {
        mb_error cause;
        void *tally = (char *)survey->tallies + omp_get_thread_num() * survey->tally_size;
        mb_race *race = mb_race_create(survey->library,
                                       (mb_race_setup){.marbles = survey->races.marbles}, &cause);
        bool going = race;
        if (race)
            mb_race_watch(race, survey->touched, tally);
        for (uint64_t next;
             going && (next = __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED)) < total;) {
            if (omp_get_thread_num() == 0)
                mb_report_progress(survey->progress, survey->stage, (double)next / total);
            mb_race_restart(race, survey->races.first + next / MB_MODE_COUNT, next % MB_MODE_COUNT);
            if (survey->seen)
                watch_race(survey, race, tally);
            going = mb_race_run(race, &cause);
        }
        if (!going && !__atomic_exchange_n(&failed, true, __ATOMIC_RELAXED)) {
            __atomic_store_n(&taken, total, __ATOMIC_RELAXED);
            *error = cause;
        }
        mb_race_destroy(race);
    }
    return !failed;
}
