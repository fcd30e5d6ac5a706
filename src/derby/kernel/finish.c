#include <math.h>

#include "derby/board/hash.h"
#include "derby/kernel/state.h"

void mb_park(mb_race *race, int place)
{
    race->x[place] = MB_BOARD_WIDTH / 2;
    race->y[place] = race->board.bottom + 1 + place; // apart, so that no two touch
    race->vx[place] = race->vy[place] = race->spin[place] = race->weight[place] = 0;
    race->goal[place] = INFINITY;
}

void mb_renew_patience(mb_race *race)
{
    int last = race->result.steps + MB_PATIENCE * (1 + race->board.library->modules.count);
    race->last_step = last < MB_RACE_MAX_STEPS ? last : MB_RACE_MAX_STEPS;
}

// Marbles that cross in the same step are ordered by the instant at which they did.
static void cross_line(mb_race *race, int place)
{
    mb_race_result *result = &race->result;
    double before = race->last_y[place];
    double share = (race->board.finish - before) / (race->y[place] - before);
    double time = (result->steps + share) / MB_RACE_HZ;
    int at = result->finished++;
    for (; at > 0 && result->times[at - 1] > time; at--) {
        result->times[at] = result->times[at - 1];
        result->order[at] = result->order[at - 1];
    }
    result->times[at] = time;
    result->order[at] = race->entrants[place];

    uint64_t hash = mb_hash_bits(result->hash, (uint64_t)result->steps << 16 | result->order[at]);
    hash = mb_hash_pair(hash, race->x[place], race->y[place]);
    hash = mb_hash_pair(hash, race->vx[place], race->vy[place]);
    result->hash = mb_hash_pair(hash, race->spin[place], race->rolled[place]);
    race->goal[place] = race->board.bottom;
    mb_renew_patience(race);
}

void mb_reach_goals(mb_race *race)
{
    int kept = 0;
    for (int i = 0; i < race->present; i++) {
        uint16_t place = race->by_height[i];
        if (race->y[place] >= race->board.bottom) {
            mb_park(race, place);
            continue;
        }
        if (race->y[place] >= race->goal[place])
            cross_line(race, place);
        race->by_height[kept++] = place;
    }
    race->present = kept;
}
