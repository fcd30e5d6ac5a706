#include "derby/series/speed.h"

#include <time.h>

// The three take turns on the same seeds, so that a busy machine slows them alike.
enum {
    ROUNDS = 10,
    RACES_A_ROUND = 100 * MB_RACES_TOGETHER,
    PEER_RACES_A_ROUND = 20,
};

typedef struct {
    double seconds, steps, races;
} tally;

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool time_own(mb_race **races, int together, int first_seed, tally *sum, mb_error *error)
{
    sum->seconds -= processor_seconds();
    for (int seed = first_seed; seed < first_seed + RACES_A_ROUND; seed += together) {
        for (int i = 0; i < together; i++)
            mb_race_restart(races[i], seed + i, MB_MODE_WIN);
        if (!mb_race_run_together(races, together, error))
            return false;
        for (int i = 0; i < together; i++)
            sum->steps += mb_race_standing(races[i])->steps;
    }
    sum->seconds += processor_seconds();
    sum->races += RACES_A_ROUND;
    return true;
}

static void time_peer(mb_peer_race *peer, mb_race *race, int first_seed, tally *sum)
{
    sum->seconds -= processor_seconds();
    for (int seed = first_seed; seed < first_seed + PEER_RACES_A_ROUND; seed++) {
        mb_race_restart(race, seed, MB_MODE_WIN);
        sum->steps += peer(race);
    }
    sum->seconds += processor_seconds();
    sum->races += PEER_RACES_A_ROUND;
}

static mb_race_rate rate_of(tally sum)
{
    return sum.races > 0 ? (mb_race_rate){sum.races / sum.seconds, sum.steps / sum.races}
                         : (mb_race_rate){0};
}

bool mb_bench_races(const mb_library *library, mb_peer_race *peer, mb_race_speed *speed,
                    mb_error *error)
{
    mb_race *races[MB_RACES_TOGETHER] = {0};
    bool done = true;
    for (int i = 0; done && i < MB_RACES_TOGETHER; i++)
        done = (races[i] = mb_race_create(library, (mb_race_setup){0}, error)) != NULL;
    tally together = {0}, alone = {0}, other = {0};
    for (int round = 0; done && round < ROUNDS; round++) {
        int seed = 1 + round * RACES_A_ROUND;
        done = time_own(races, MB_RACES_TOGETHER, seed, &together, error) &&
               time_own(races, 1, seed, &alone, error);
        if (peer)
            time_peer(peer, races[0], seed, &other);
    }
    for (int i = 0; i < MB_RACES_TOGETHER; i++)
        mb_race_destroy(races[i]);
    *speed = (mb_race_speed){rate_of(together), rate_of(alone), rate_of(other)};
    return done;
}
