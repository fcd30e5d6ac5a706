#include "derby/kernel/check.h"

#include "derby/board/traps.h"
#include "derby/kernel/race.h"

static const struct {
    int marbles, races;
} trials[] = {{MB_RACE_DEFAULT_MARBLES, 200}, {100, 20}};

static bool pour(const mb_library *alone, int marbles, int races, mb_error *error)
{
    mb_race *race = mb_race_create(alone, (mb_race_setup){.marbles = marbles}, error);
    if (!race)
        return false;
    bool clear = true;
    for (int seed = 1; clear && seed <= races; seed++) {
        mb_race_restart(race, seed, MB_MODE_WIN);
        clear = mb_race_run(race, error);
    }
    mb_race_destroy(race);
    if (!clear)
        error->status = MB_BAD_INPUT;
    return clear;
}

bool mb_check_module(const mb_library *library, int module, mb_error *error)
{
    mb_library *alone = mb_library_single(library, module, error);
    bool clear = alone && mb_find_traps(alone, alone->modules.items, error);
    for (int i = 0; clear && i < MB_COUNT(trials); i++)
        clear = pour(alone, trials[i].marbles, trials[i].races, error);
    mb_library_destroy(alone);
    return clear;
}
