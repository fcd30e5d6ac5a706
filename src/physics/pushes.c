// A marble that is struck during a step moves farther than its own speed suggests, and so do those
// behind it. Widening their sweeps beforehand gives them the contacts that they will need.
#include "physics/state.h"

// A push of less than this share of a radius is within the margin of a sweep.
#define NOTABLE_PUSH 0.03f
// The share of a push that a marble is taken to pass on to its neighbours.
#define PASSED_ON 0.6f

typedef struct {
    mb_world *world;
    const mb_collider *collider; // or NULL, for a marble
    int marble;
    float push; // m; 0 when the marble moves by its own velocity
} pusher;

// Keeps the larger, so the order in which workers push makes no difference.
static bool widen_sweep(mb_travel *travel, float push)
{
    float sweep = 0;
    __atomic_load(&travel->sweep, &sweep, __ATOMIC_RELAXED);
    while (push > sweep)
        if (__atomic_compare_exchange(&travel->sweep, &sweep, &push, true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED))
            return true;
    return false;
}

static void push_by_marble(void *context, int other);

static void push_across(mb_world *world, int marble, float gap, float push)
{
    if (gap >= push || !widen_sweep(&world->travel[marble], push) ||
        push * PASSED_ON <= NOTABLE_PUSH * world->radius)
        return;
    pusher next = {.world = world, .marble = marble, .push = push * PASSED_ON};
    mb_marble_grid_visit(&world->grid, world->positions[marble], world->radius + next.push,
                         push_by_marble, &next);
}

static void push_by_marble(void *context, int other)
{
    const pusher *from = context;
    mb_world *world = from->world;
    if (!mb_may_touch(world, from->marble, other))
        return;
    mb_vec3 apart = world->positions[other] - world->positions[from->marble];
    float distance = mb_length(apart), push = from->push;
    if (push == 0)
        push = mb_dot(mb_body_velocity(&world->bodies[from->marble]), apart) / distance *
               MB_STEP_SECONDS;
    push_across(world, other, distance - 2 * world->radius, push);
}

static void push_by_part(void *context, int marble)
{
    const pusher *from = context;
    mb_world *world = from->world;
    mb_nearest nearest = mb_collider_nearest(from->collider, world->positions[marble]);
    mb_vec3 point = world->positions[marble] - nearest.normal * nearest.distance;
    float speed = mb_dot(mb_collider_velocity(from->collider, point), nearest.normal);
    push_across(world, marble, nearest.distance - world->radius, speed * MB_STEP_SECONDS);
}

void mb_foresee_part_push(mb_world *world, const mb_collider *collider)
{
    if (collider->travel > 2 * NOTABLE_PUSH * world->radius)
        mb_marble_grid_visit(&world->grid, collider->origin, collider->radius + collider->travel,
                             push_by_part, &(pusher){.world = world, .collider = collider});
}

void mb_foresee_pushes(mb_world *world, const mb_shard *shard)
{
    for (int i = 0; i < shard->inner.marbles.count; i++) {
        int marble = shard->inner.marbles.items[i];
        if (world->travel[marble].last <= NOTABLE_PUSH * world->radius)
            continue;
        float ahead = mb_length(mb_body_velocity(&world->bodies[marble])) * MB_STEP_SECONDS;
        mb_marble_grid_visit(&world->grid, world->positions[marble], world->radius + ahead,
                             push_by_marble, &(pusher){.world = world, .marble = marble});
    }
}
