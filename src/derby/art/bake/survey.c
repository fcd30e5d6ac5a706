#include "derby/art/bake/survey.h"

#include <omp.h>

#include "derby/series/series.h"

int mb_survey_workers(int workers)
{
    return workers ? workers : omp_get_max_threads();
}

static void sight_marbles(const mb_survey *survey, mb_race *race, void *tally)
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

static bool survey_race(const void *context, mb_race *race, uint64_t index, int worker,
                        mb_error *error)
{
    const mb_survey *survey = context;
    void *tally = (char *)survey->tallies + worker * survey->tally_size;
    mb_race_watch(race, survey->touched, tally);
    mb_race_restart(race, survey->races.first + index / MB_MODE_COUNT, index % MB_MODE_COUNT);
    if (survey->seen)
        sight_marbles(survey, race, tally);
    return mb_race_run(race, error);
}

bool mb_survey_run(const mb_survey *survey, mb_error *error)
{
    uint64_t count = (survey->races.last + 1 - survey->races.first) * MB_MODE_COUNT;
    mb_watched_races races = {
        survey->races.marbles, count,        survey_race, survey, survey->workers,
        survey->progress,      survey->stage};
    return mb_watch_races(survey->library, &races, error);
}
