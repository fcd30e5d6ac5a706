// Shares the marbles among the workers, in whole islands of linked marbles. An island is solved the
// same way whoever owns it, so the result does not depend on the number of workers.
#include "physics/state.h"

enum {
    REBALANCE_STEPS = 128,
    MARBLE_WORK = 1 // a marble's own cost, in contacts
};

static int island_of(int *parents, int marble)
{
    while (parents[marble] != marble)
        marble = parents[marble] = parents[parents[marble]];
    return marble;
}

// An island is named by its lowest-numbered marble.
static void find_islands(const mb_world *world, int *parents)
{
    for (int marble = 0; marble < world->marble_count; marble++)
        parents[marble] = marble;
    for (int marble = 0; marble < world->marble_count; marble++) {
        const mb_neighborhood *neighborhood = &world->neighborhoods[marble];
        for (int i = 0; i < neighborhood->links.count; i++) {
            int other = neighborhood->links.items[i].other;
            if (other < 0)
                continue;
            int a = island_of(parents, marble), b = island_of(parents, other);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    }
}

static bool deal_islands(mb_world *world, int *parents, int *island_work)
{
    int64_t total = 0, dealt = 0;
    for (int marble = 0; marble < world->marble_count; marble++) {
        int work = MARBLE_WORK + world->neighborhoods[marble].work;
        island_work[marble] = 0;
        island_work[island_of(parents, marble)] += work;
        total += work;
    }
    for (int i = 0; i < world->shard_count; i++)
        world->shards[i].marbles.count = 0;
    for (int marble = 0; marble < world->marble_count; marble++) {
        int island = island_of(parents, marble);
        int *shard = &world->neighborhoods[marble].shard;
        *shard = island == marble
                     ? (int)((dealt + island_work[marble] / 2) * world->shard_count / total)
                     : world->neighborhoods[island].shard;
        dealt += island_work[marble];
        if (!mb_push(&world->shards[*shard].marbles, marble))
            return false;
    }
    return true;
}

bool mb_update_shards(mb_world *world)
{
    bool due = world->steps % REBALANCE_STEPS == 0;
    for (int marble = 0; due && marble < world->marble_count; marble++)
        mb_prune_links(world, marble);
    if (!due && !world->shards_are_stale)
        return true;
    world->shards_are_stale = false;
    find_islands(world, world->islands);
    return deal_islands(world, world->islands, world->islands + world->marble_count);
}
