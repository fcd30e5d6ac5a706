// One step of the world, as the list of its stages.
#include <stdlib.h>

#include "physics/state.h"

static bool collect_hits(const mb_world *world, mb_shard *shard)
{
    shard->hits.count = 0;
    for (int i = 0; i < shard->contacts.count; i++) {
        const mb_contact *contact = &shard->contacts.items[i];
        if (contact->hit_speed == 0)
            continue;
        int other = contact->other;
        mb_hit hit = {
            .position = world->positions[contact->marble] - contact->plane.s012 * world->radius,
            .time = (double)(world->steps + 1) / MB_STEP_RATE,
            .speed = contact->hit_speed,
            .materials = {MB_MARBLE,
                          other < 0 ? world->colliders[~other].part.material : MB_MARBLE},
        };
        if (!mb_push(&shard->hits, (mb_sourced_hit){hit, contact->marble}))
            return false;
    }
    return true;
}

static void move_marbles(mb_world *world, mb_shard *shard)
{
    for (int i = 0; i < shard->marbles.count; i++) {
        int marble = shard->marbles.items[i];
        const mb_body *body = &world->bodies[marble];
        mb_vec3 shift = body->shift.s012;
        mb_vec3 half_turn = body->shift.s456 * (0.5f / world->radius);
        float squared = mb_dot(half_turn, half_turn);
        mb_vec3 tangent = half_turn * (1 + squared / 3);
        mb_quat turn = {tangent.x, tangent.y, tangent.z, 1};
        world->positions[marble] += shift;
        world->rotations[marble] = mb_quat_normalize(mb_quat_mul(turn, world->rotations[marble]));
        world->travel[marble] = mb_travel_after(world, body, mb_length(shift));
        if (!isfinite(world->travel[marble].sweep + squared))
            shard->lost_marble = marble;
    }
}

static void step_shard(mb_world *world, int index)
{
    mb_shard *shard = &world->shards[index];
    shard->out_of_memory = !mb_collide(world, shard);
    mb_solve_job job = {world->bodies,        shard->marbles.items,  shard->contacts.items,
                        shard->marbles.count, shard->contacts.count, world->marble_count + index};
    if (shard->out_of_memory || !world->solve(&job, &shard->batches) || !collect_hits(world, shard))
        shard->out_of_memory = true;
    else
        move_marbles(world, shard);
}

// Merges the shards' hits in order of marble, as one worker would have found them.
static bool merge_hits(mb_world *world)
{
    world->hits.count = 0;
    for (;;) {
        mb_shard *last = NULL;
        int highest = -1;
        for (mb_shard *shard = world->shards; shard < world->shards + world->shard_count; shard++) {
            if (shard->hits.count && shard->hits.items[shard->hits.count - 1].marble > highest) {
                highest = shard->hits.items[shard->hits.count - 1].marble;
                last = shard;
            }
        }
        if (!last)
            return true;
        if (!mb_push(&world->hits, last->hits.items[--last->hits.count].hit))
            return false;
    }
}

static bool gather_results(mb_world *world, mb_error *error)
{
    world->overlap = 0;
    for (int i = 0; i < world->shard_count; i++) {
        const mb_shard *shard = &world->shards[i];
        if (shard->out_of_memory)
            return mb_out_of_memory(error);
        if (shard->lost_marble >= 0)
            return mb_fail(error, MB_FAILED, "the motion of marble %d is not finite at %.3f s",
                           shard->lost_marble, (double)world->steps / MB_STEP_RATE);
        world->overlap = mb_max(world->overlap, shard->deepest / (2 * world->radius));
    }
    return merge_hits(world) || mb_out_of_memory(error);
}

bool mb_world_step(mb_world *world, const float *drive_speeds, mb_error *error)
{
    mb_start_drives(world, drive_speeds);
    if (!mb_update_neighbors(world) || !mb_update_shards(world))
        return mb_out_of_memory(error);
#pragma omp parallel for num_threads(world->shard_count) schedule(static, 1)
    for (int i = 0; i < world->shard_count; i++)
        step_shard(world, i);
    mb_finish_drives(world);
    world->steps++;
    return gather_results(world, error);
}
