// One step of the world, as the list of its stages.
#include <omp.h>
#include <stdlib.h>

#include "physics/state.h"

static bool collect_hits(const mb_world *world, const mb_contact_set *set, mb_hit_list *hits)
{
    for (int i = 0; i < set->contacts.count; i++) {
        const mb_contact *contact = &set->contacts.items[i];
        if (contact->hit_speed == 0)
            continue;
        int other = contact->other;
        mb_hit hit = {
            .position = world->positions[contact->marble] - contact->plane.xyz * world->radius,
            .time = (double)(world->steps + 1) / MB_STEP_RATE,
            .speed = contact->hit_speed,
            .materials = {MB_MARBLE,
                          other < 0 ? world->colliders[~other].part.material : MB_MARBLE},
        };
        if (!mb_push(hits, (mb_sourced_hit){hit, contact->marble, other}))
            return false;
    }
    return true;
}

static void move_marbles(mb_world *world, mb_shard *shard)
{
    for (int i = 0; i < shard->inner.marbles.count; i++) {
        int marble = shard->inner.marbles.items[i];
        mb_body *body = &world->bodies[marble];
        mb_vec3 shift = body->shift.s012;
        mb_vec3 half_turn = body->shift.s456 * (0.5f / world->radius);
        float squared = mb_dot(half_turn, half_turn);
        mb_vec3 tangent = half_turn * (1 + squared / 3);
        mb_quat turn = {tangent.x, tangent.y, tangent.z, 1};
        body->previous = body->motion;
        world->positions[marble] += shift;
        world->rotations[marble] = mb_quat_normalize(mb_quat_mul(turn, world->rotations[marble]));
        world->travel[marble] = mb_travel_after(world, body, mb_length(shift));
        if (!isfinite(world->travel[marble].sweep + squared))
            shard->lost_marble = marble;
    }
}

static bool solve(mb_world *world, mb_shard *shard, mb_contact_set *set, int pass)
{
    return world->solve(set, pass, world->bodies, &world->surfaces[MB_MARBLE]) &&
           (pass != MB_PASS_FINISH || collect_hits(world, set, &shard->hits));
}

// The functions below run on every worker at once, and their loops share out the shards. A worker
// gets the same shards each time, so it need not wait between two stages of its own.

static void for_each_shard(mb_world *world, mb_stage *stage)
{
#pragma omp for schedule(static)
    for (int i = 0; i < world->shard_count; i++)
        world->shards[i].out_of_memory |= !stage(world, &world->shards[i]);
}

static void solve_shards(mb_world *world, int pass)
{
#pragma omp for schedule(static) nowait
    for (int i = 0; i < world->shard_count; i++) {
        mb_shard *shard = &world->shards[i];
        shard->out_of_memory |= (pass == MB_PASS_START && !world->collide(world, shard)) ||
                                !solve(world, shard, &shard->inner, pass);
        if (pass == MB_PASS_FINISH)
            move_marbles(world, shard);
    }
}

// Even seams share no marble, nor do odd ones. The last may touch any.
static void solve_seams(mb_world *world, int pass)
{
#pragma omp barrier
    for (int round = 0; round < 3; round++) {
#pragma omp for schedule(static)
        for (int i = 0; i < world->shard_count; i++) {
            mb_shard *shard = &world->shards[i];
            if (round == (i == world->shard_count - 1 ? 2 : i % 2))
                shard->out_of_memory |= (pass == MB_PASS_START && !mb_gather_seam(world, shard)) ||
                                        !solve(world, shard, &shard->seam, pass);
        }
    }
}

static void move_parts_and_foresee_pushes(mb_world *world)
{
#pragma omp for schedule(static) nowait
    for (int i = 0; i < world->moving_count; i++) {
        mb_collider *collider = &world->colliders[world->moving[i]];
        mb_move_collider(world, collider);
        mb_foresee_part_push(world, collider);
    }
#pragma omp for schedule(static)
    for (int i = 0; i < world->shard_count; i++)
        mb_foresee_pushes(world, &world->shards[i]);
}

static void read_beams(mb_world *world)
{
#pragma omp barrier
#pragma omp for schedule(static) nowait
    for (int i = 0; i < world->beam_count; i++)
        mb_read_beam(world, i);
}

static void run_stages(mb_world *world)
{
    move_parts_and_foresee_pushes(world);
    for_each_shard(world, mb_anchor_strays);
#pragma omp single
    mb_refile_strays(world);
    for_each_shard(world, mb_link_strays);
    if (mb_shards_have_met(world) || mb_rebalance_is_due(world)) {
#pragma omp single
        world->shards[0].out_of_memory |= !mb_deliver_links(world) || !mb_update_shards(world);
    }

    solve_shards(world, MB_PASS_START);
    if (world->in_slabs)
        solve_seams(world, MB_PASS_START);
    for (int pass = 0; pass <= MB_PASS_FINISH; pass++) {
        if (world->in_slabs)
            solve_seams(world, pass);
        solve_shards(world, pass);
    }
    if (world->beam_count > 0)
        read_beams(world);
}

static int by_source(const void *first, const void *second)
{
    const mb_sourced_hit *a = first, *b = second;
    return a->marble != b->marble ? a->marble - b->marble : a->other - b->other;
}

static bool merge_hits(mb_world *world)
{
    mb_hit_list *all = &world->sourced_hits;
    all->count = world->hits.count = 0;
    for (mb_shard *shard = world->shards; shard < world->shards + world->shard_count; shard++) {
        for (int i = 0; i < shard->hits.count; i++)
            if (!mb_push(all, shard->hits.items[i]))
                return false;
        shard->hits.count = 0;
    }
    // Islands are dealt by the number of workers, which must not show in the order.
    if (!world->in_slabs && all->count > 1)
        qsort(all->items, (size_t)all->count, sizeof *all->items, by_source);
    for (int i = 0; i < all->count; i++)
        if (!mb_push(&world->hits, all->items[i].hit))
            return false;
    return true;
}

static bool gather_results(mb_world *world, mb_error *error)
{
    double time = (double)world->steps / MB_STEP_RATE;
    world->overlap = 0;
    for (int i = 0; i < world->shard_count; i++) {
        const mb_shard *shard = &world->shards[i];
        if (shard->out_of_memory)
            return mb_out_of_memory(error);
        if (shard->lost_marble >= 0)
            return mb_fail(error, MB_FAILED, "the motion of marble %d is not finite at %.3f s",
                           shard->lost_marble, time);
        if (shard->pinched_marble >= 0) {
            mb_vec3 at = world->positions[shard->pinched_marble];
            return mb_fail(error, MB_FAILED,
                           "marble %d is pinched against a part at (%.3f, %.3f, %.3f) at %.3f s",
                           shard->pinched_marble, at.x, at.y, at.z, time);
        }
        world->overlap = mb_max(world->overlap, shard->deepest / (2 * world->radius));
    }
    world->max_overlap = mb_max(world->max_overlap, world->overlap);
    return merge_hits(world) || mb_out_of_memory(error);
}

bool mb_world_step(mb_world *world, const float *drive_speeds, mb_error *error)
{
    mb_start_drives(world, drive_speeds);

    double start = omp_get_wtime();
#pragma omp parallel num_threads(world->pacer.solo ? 1 : world->workers)
    run_stages(world);
    mb_pacer_note_step(&world->pacer, omp_get_wtime() - start);
    mb_finish_drives(world);
    world->steps++;
    return gather_results(world, error);
}
