// Shares the marbles among the workers, so that the result does not depend on their number.
// A small or compartmented world is dealt in whole islands of linked marbles, which anyone solves
// the same way. Any other is cut into slabs, by a rule that takes no notice of the workers.
#include <string.h>

#include "physics/colors.h"

enum {
    MARBLES_PER_WORKER = 64, // fewer do not repay a thread
    MARBLES_PER_SLAB = 2048,
    MAX_SLABS = 64,
    SLAB_BINS = 4096,
    REBALANCE_STEPS = 64,
    MARBLE_WORK = 1 // a marble's own cost, in contacts
};

static int at_most(int value, int limit)
{
    return value < limit ? value : limit;
}

void mb_plan_shards(mb_world *world, int workers, bool has_compartments)
{
    int marbles = world->marble_count;
    world->in_slabs = marbles > MARBLES_PER_SLAB && !has_compartments;
    // Slabs come in fours, which share evenly between two or four workers.
    world->shard_count = world->in_slabs
                             ? at_most(4 * (1 + (marbles / MARBLES_PER_SLAB - 1) / 4), MAX_SLABS)
                             : at_most(1 + (marbles - 1) / MARBLES_PER_WORKER, workers);
    world->workers = at_most(workers, world->shard_count);
}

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
    for (int marble = 0; marble < world->marble_count; marble++)
        parents[marble] = island_of(parents, marble);
}

// Numbers each marble's bin along x or z: the longer, or if they are much alike, the one that keeps
// marbles that are neighbours in memory together.
static void find_slab_bins(const mb_world *world, int *bins)
{
    const mb_vec3 *positions = world->positions;
    mb_bounds all = {positions[0], positions[0]};
    mb_vec3 jumps = 0;
    for (int marble = 1; marble < world->marble_count; marble++) {
        mb_vec3 jump = positions[marble] - positions[marble - 1];
        all = mb_bounds_union(all, (mb_bounds){positions[marble], positions[marble]});
        jumps += mb_max3(jump, -jump);
    }
    mb_vec3 extent = all.high - all.low + world->radius;
    bool alike = extent.x < 2 * extent.z && extent.z < 2 * extent.x;
    int axis = (alike ? jumps.z < jumps.x : extent.z > extent.x) ? 2 : 0;
    int last = at_most(SLAB_BINS, world->marble_count) - 1;
    for (int marble = 0; marble < world->marble_count; marble++) {
        float share = (world->positions[marble][axis] - all.low[axis]) / extent[axis];
        bins[marble] = (int)mb_clamp(share * (float)last, 0, (float)last);
    }
}

// A lot is an island or a bin. Lots go to shards in order, in equal shares of the work.
bool mb_deal_shards(mb_world *world)
{
    int count = world->marble_count, *lots = world->lots, *by_lot = world->lots + count;
    if (world->in_slabs)
        find_slab_bins(world, lots);
    else
        find_islands(world, lots);
    int64_t total = 0, dealt = 0;
    memset(by_lot, 0, (size_t)count * sizeof *by_lot);
    for (int marble = 0; marble < count; marble++) {
        by_lot[lots[marble]] += MARBLE_WORK + world->neighborhoods[marble].work;
        total += MARBLE_WORK + world->neighborhoods[marble].work;
    }
    for (int lot = 0; lot < count && dealt < total; lot++) {
        int work = by_lot[lot];
        by_lot[lot] = (int)((dealt + work / 2) * world->shard_count / total);
        dealt += work;
    }
    for (int i = 0; i < world->shard_count; i++)
        world->shards[i].inner.marbles.count = 0;
    for (int marble = 0; marble < count; marble++) {
        world->owners[marble] = (uint16_t)by_lot[lots[marble]];
        if (!mb_push(&world->shards[world->owners[marble]].inner.marbles, marble))
            return false;
    }
    return true;
}

bool mb_shards_have_met(const mb_world *world)
{
    for (int i = 0; i < world->shard_count; i++)
        if (world->shards[i].met_another)
            return true;
    return false;
}

bool mb_rebalance_is_due(const mb_world *world)
{
    // Slabs drift into each other; islands only change in weight.
    int interval = world->in_slabs ? REBALANCE_STEPS : 4 * REBALANCE_STEPS;
    return world->steps % interval == 0 && world->shard_count > 1;
}

bool mb_update_shards(mb_world *world)
{
    bool due = mb_rebalance_is_due(world);
    if (world->in_slabs)
        return !due || mb_deal_shards(world);
    // A marble that has only passed by would go on joining islands.
    for (int marble = 0; due && marble < world->marble_count; marble++)
        mb_drop_links_out_of_reach(world, marble);
    return mb_deal_shards(world);
}

static int seam_of(const mb_world *world, const mb_contact *contact)
{
    int a = world->owners[contact->marble], b = world->owners[contact->other];
    return a - b == 1 || b - a == 1 ? at_most(a, b) : world->shard_count - 1;
}

bool mb_gather_seam(mb_world *world, mb_shard *shard)
{
    int seam = (int)(shard - world->shards), last = world->shard_count - 1;
    mb_contact_set *set = &shard->seam;
    set->contacts.count = 0;
    for (int from = seam == last ? 0 : seam; from <= at_most(seam + 1, last); from++) {
        const mb_shard *side = &world->shards[from];
        for (int i = 0; i < side->crossing.count; i++) {
            const mb_contact *contact = &side->crossing.items[i];
            if (seam_of(world, contact) != seam)
                continue;
            if (!mb_push(&set->contacts, *contact))
                return false;
            mb_clear_colors(&world->neighborhoods[contact->marble]);
            mb_clear_colors(&world->neighborhoods[contact->other]);
        }
    }
    for (int i = 0; i < set->contacts.count; i++) {
        mb_contact *c = &set->contacts.items[i];
        c->color = mb_take_color(&world->neighborhoods[c->marble], &world->neighborhoods[c->other]);
    }
    return true;
}
