// Keeps each marble linked to everything that it could touch in the coming step.
#include <string.h>

#include "physics/state.h"

// Shares of a marble's radius.
#define MIN_SKIN 0.05f
#define MAX_SKIN 0.4f
#define NOTABLE_PUSH 0.03f

// A skin lasts this many steps at the marble's present speed.
#define SKIN_STEPS 12
// A marble that has slowed gives up its thick skin within this many steps.
#define REFRESH_STEPS 256
// The share of a push that a marble is taken to pass on to its neighbours.
#define PASSED_ON 0.6f

typedef struct {
    mb_world *world;
    int marble;
    float push; // m; 0 when the marble moves by its own velocity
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

static void prune(mb_world *world, int marble, bool parts_too)
{
    const mb_anchor *anchors = world->grid.anchors, *anchor = &anchors[marble];
    mb_neighborhood *neighborhood = &world->neighborhoods[marble];
    mb_link *links = neighborhood->links.items;
    int kept = 0;
    for (int i = 0; i < neighborhood->links.count; i++) {
        int other = links[i].other;
        if (other >= 0 ? mb_anchor_is_near(&anchors[other], anchor->point, anchor->reach)
                       : !parts_too || part_is_in_reach(&world->colliders[~other], anchor))
            links[kept++] = links[i];
    }
    neighborhood->links.count = kept;
}

void mb_prune_links(mb_world *world, int marble)
{
    prune(world, marble, false);
}

bool mb_link_parts(mb_world *world, int marble)
{
    const mb_anchor *anchor = &world->grid.anchors[marble];
    mb_neighborhood *neighborhood = &world->neighborhoods[marble];
    neighborhood->needs_parts = false;
    prune(world, marble, true);
    mb_collider_list near = mb_part_grid_near(&world->part_grid, anchor->point, anchor->reach);
    for (int i = 0; i < near.count; i++)
        if (part_is_in_reach(&world->colliders[near.items[i]], anchor) &&
            !insert_link(neighborhood, ~near.items[i]))
            return false;
    return true;
}

static void link_marble(void *context, int other)
{
    search *from = context;
    mb_neighborhood *all = from->world->neighborhoods;
    int marble = from->marble;
    if (other == marble)
        return;
    if (!insert_link(&all[marble < other ? marble : other], marble < other ? other : marble))
        from->out_of_memory = true;
    if (all[marble].shard != all[other].shard)
        from->world->shards_are_stale = true;
}

static void foresee_pushes(mb_world *world, int marble, float push);

static void foresee_push(void *context, int other)
{
    const search *from = context;
    mb_world *world = from->world;
    if (other == from->marble)
        return;
    mb_vec3 apart = world->positions[other] - world->positions[from->marble];
    float distance = mb_length(apart);
    float push = from->push;
    if (push == 0)
        push = mb_dot(mb_body_velocity(&world->bodies[from->marble]), apart) / distance *
               MB_STEP_SECONDS;
    if (distance - 2 * world->radius >= push || push <= world->travel[other].sweep)
        return;
    world->travel[other].sweep = push;
    if (push * PASSED_ON > NOTABLE_PUSH * world->radius)
        foresee_pushes(world, other, push * PASSED_ON);
}

// A marble that is struck during a step moves farther than its own speed suggests, and so do those
// behind it. Widening their sweeps gives them the contacts that they will need.
static void foresee_pushes(mb_world *world, int marble, float push)
{
    float range = world->radius + (push > 0 ? push : world->travel[marble].sweep);
    mb_marble_grid_visit(&world->grid, world->positions[marble], range, foresee_push,
                         &(search){.world = world, .marble = marble, .push = push});
}

static bool anchor_again(mb_world *world, int marble)
{
    const mb_travel *travel = &world->travel[marble];
    float radius = world->radius;
    float skin = mb_min(MIN_SKIN * radius + SKIN_STEPS * travel->last, MAX_SKIN * radius);
    float reach = radius + travel->sweep + skin;
    mb_marble_grid_move(&world->grid, marble, world->positions[marble], reach);
    world->neighborhoods[marble].needs_parts = true;
    search from = {.world = world, .marble = marble};
    mb_marble_grid_visit(&world->grid, world->positions[marble], reach, link_marble, &from);
    return !from.out_of_memory;
}

bool mb_update_neighbors(mb_world *world)
{
    for (int marble = 0; marble < world->marble_count; marble++)
        if (world->travel[marble].last > NOTABLE_PUSH * world->radius)
            foresee_pushes(world, marble, 0);

    float max_reach = 0;
    for (int marble = 0; marble < world->marble_count; marble++) {
        const mb_anchor *anchor = &world->grid.anchors[marble];
        mb_vec3 drift = world->positions[marble] - anchor->point;
        float room = anchor->reach - world->radius - world->travel[marble].sweep;
        bool due = (world->steps + marble) % REFRESH_STEPS == 0;
        if ((due || room < 0 || mb_dot(drift, drift) > room * room) && !anchor_again(world, marble))
            return false;
        max_reach = mb_max(max_reach, anchor->reach);
    }
    world->grid.max_reach = max_reach;
    return true;
}
