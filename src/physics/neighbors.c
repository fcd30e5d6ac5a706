// Keeps each marble linked to everything that it could touch in the coming step.
#include <string.h>

#include "physics/state.h"

// Shares of a marble's radius.
#define MIN_SKIN 0.04f // thin, so that marbles resting either side of a fin are not one island
#define MAX_SKIN 0.4f

// A skin lasts this many steps at the marble's present speed.
#define SKIN_STEPS 12
// A marble that has slowed gives up its thick skin within this many steps.
#define REFRESH_STEPS 256

typedef struct {
    mb_world *world;
    mb_shard *shard;
    int marble;
    bool out_of_memory;
} search;

static bool insert_link(mb_neighborhood *neighborhood, int other)
{
    int at = neighborhood->links.count;
    while (at > 0 && neighborhood->links.items[at - 1].other > other)
        at--;
    if (at > 0 && neighborhood->links.items[at - 1].other == other)
        return true;
    if (!mb_reserve(&neighborhood->links, neighborhood->links.count + 1))
        return false;
    mb_link *link = &neighborhood->links.items[at];
    memmove(link + 1, link, (size_t)(neighborhood->links.count++ - at) * sizeof *link);
    *link = (mb_link){.other = other};
    return true;
}

static bool part_is_in_reach(const mb_collider *collider, const mb_anchor *anchor)
{
    mb_vec3 nearest = mb_min3(mb_max3(anchor->point, collider->swept.low), collider->swept.high);
    if (!mb_anchor_is_near(anchor, nearest, 0))
        return false;
    return collider->part.motion.kind != MB_FIXED ||
           mb_collider_nearest(collider, anchor->point).distance < anchor->reach;
}

void mb_drop_links_out_of_reach(mb_world *world, int marble)
{
    const mb_anchor *anchors = world->grid.anchors, *anchor = &anchors[marble];
    mb_neighborhood *neighborhood = &world->neighborhoods[marble];
    mb_link *links = neighborhood->links.items;
    int kept = 0;
    for (int i = 0; i < neighborhood->links.count; i++) {
        int other = links[i].other;
        if (other >= 0 ? mb_anchor_is_near(&anchors[other], anchor->point, anchor->reach)
                       : part_is_in_reach(&world->colliders[~other], anchor))
            links[kept++] = links[i];
    }
    neighborhood->links.count = kept;
}

static bool link_parts(mb_world *world, int marble)
{
    const mb_anchor *anchor = &world->grid.anchors[marble];
    mb_collider_list near = mb_part_grid_near(&world->part_grid, anchor->point, anchor->reach);
    for (int i = 0; i < near.count; i++)
        if (part_is_in_reach(&world->colliders[near.items[i]], anchor) &&
            !insert_link(&world->neighborhoods[marble], ~near.items[i]))
            return false;
    return true;
}

static void link_marble(void *context, int other)
{
    search *from = context;
    mb_world *world = from->world;
    int marble = from->marble;
    if (!mb_may_touch(world, marble, other))
        return;
    mb_pair link = marble < other ? (mb_pair){marble, other} : (mb_pair){other, marble};
    bool foreign = world->owners[other] != world->owners[marble];
    from->shard->met_another |= foreign;
    from->out_of_memory |= foreign && other < marble
                               ? !mb_push(&from->shard->mail, link)
                               : !insert_link(&world->neighborhoods[link.marble], link.other);
}

static float wanted_reach(const mb_world *world, int marble)
{
    const mb_travel *travel = &world->travel[marble];
    float radius = world->radius;
    return radius + travel->sweep +
           mb_min(MIN_SKIN * radius + SKIN_STEPS * travel->last, MAX_SKIN * radius);
}

bool mb_anchor_strays(mb_world *world, mb_shard *shard)
{
    float max_reach = 0;
    shard->strays.count = shard->to_refile.count = 0;
    for (int i = 0; i < shard->inner.marbles.count; i++) {
        int marble = shard->inner.marbles.items[i];
        const mb_anchor *anchor = &world->grid.anchors[marble];
        mb_vec3 drift = world->positions[marble] - anchor->point;
        float room = anchor->reach - world->radius - world->travel[marble].sweep;
        bool due = (world->steps + marble) % REFRESH_STEPS == 0;
        if (due || room < 0 || mb_dot(drift, drift) > room * room) {
            bool left_cell = mb_marble_grid_move(&world->grid, marble, world->positions[marble],
                                                 wanted_reach(world, marble));
            if (!mb_push(&shard->strays, marble) ||
                (left_cell && !mb_push(&shard->to_refile, marble)))
                return false;
        }
        max_reach = mb_max(max_reach, anchor->reach);
    }
    shard->max_reach = max_reach;
    return true;
}

void mb_refile_strays(mb_world *world)
{
    float max_reach = 0;
    for (const mb_shard *shard = world->shards; shard < world->shards + world->shard_count;
         shard++) {
        max_reach = mb_max(max_reach, shard->max_reach);
        for (int i = 0; i < shard->to_refile.count; i++)
            mb_marble_grid_refile(&world->grid, shard->to_refile.items[i]);
    }
    world->grid.max_reach = max_reach;
}

bool mb_link_strays(mb_world *world, mb_shard *shard)
{
    search from = {.world = world, .shard = shard};
    shard->met_another = false;
    for (int i = 0; i < shard->strays.count && !from.out_of_memory; i++) {
        from.marble = shard->strays.items[i];
        const mb_anchor *anchor = &world->grid.anchors[from.marble];
        mb_drop_links_out_of_reach(world, from.marble);
        from.out_of_memory = !link_parts(world, from.marble);
        mb_marble_grid_visit(&world->grid, anchor->point, anchor->reach, link_marble, &from);
    }
    return !from.out_of_memory;
}

bool mb_deliver_links(mb_world *world)
{
    for (mb_shard *shard = world->shards; shard < world->shards + world->shard_count; shard++) {
        while (shard->mail.count > 0) {
            mb_pair link = shard->mail.items[--shard->mail.count];
            if (!insert_link(&world->neighborhoods[link.marble], link.other))
                return false;
        }
    }
    return true;
}
