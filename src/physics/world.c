// Making a world, and reading it.
#include <float.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "physics/state.h"

// The part grid serves marbles whose reach is within this many radii; faster ones try every part.
#define USUAL_REACH 2.0f
// Spare bytes that keep two workers' small arrays from sharing a line of the cache.
#define CACHE_LINE 64

mb_solve_function MB_ISA_VARIANTS(mb_solve);

// Never asks for nothing, so that NULL always means failure.
static void *zeroed(int count, size_t size)
{
    return calloc((size_t)count + 1, size);
}

static bool create_marbles(mb_world *world, const mb_world_options *options)
{
    int count = world->marble_count;
    world->positions = zeroed(count, sizeof *world->positions);
    world->rotations = zeroed(count, sizeof *world->rotations);
    world->bodies = zeroed(count, sizeof *world->bodies);
    world->travel = zeroed(count, sizeof *world->travel);
    world->neighborhoods = zeroed(count, sizeof *world->neighborhoods);
    world->owners = zeroed(count, sizeof *world->owners);
    world->compartments = zeroed(count, sizeof *world->compartments);
    world->lots = zeroed(2 * count, sizeof *world->lots);
    if (!world->positions || !world->rotations || !world->bodies || !world->travel ||
        !world->neighborhoods || !world->owners || !world->compartments || !world->lots)
        return false;
    for (int i = 0; i < count; i++) {
        mb_vec3 velocity = options->velocities ? options->velocities[i] : 0, no_spin = 0;
        world->positions[i] = options->positions[i];
        world->compartments[i] = options->compartments ? options->compartments[i] : 0;
        world->rotations[i] = options->rotations ? options->rotations[i] : MB_NO_ROTATION;
        world->bodies[i].motion = world->bodies[i].previous = mb_motion_row(velocity, no_spin);
        world->travel[i] =
            mb_travel_after(world, &world->bodies[i], mb_length(velocity) * MB_STEP_SECONDS);
    }
    return mb_marble_grid_create(&world->grid, world->positions, count, world->radius);
}

static bool create_parts(mb_world *world, const mb_world_options *options)
{
    world->colliders = zeroed(options->part_count, sizeof *world->colliders);
    world->moving = zeroed(options->part_count, sizeof *world->moving);
    world->motors = zeroed(world->drive_count, sizeof *world->motors);
    world->drive_positions = zeroed(world->drive_count, sizeof(double));
    world->next_drive_positions = zeroed(world->drive_count, sizeof(double));
    world->stalled = zeroed(world->drive_count, sizeof *world->stalled);
    if (!world->colliders || !world->moving || !world->motors || !world->drive_positions ||
        !world->next_drive_positions || !world->stalled)
        return false;
    for (int i = 0; i < world->drive_count; i++)
        world->motors[i] = (mb_motor){.drive = options->drives[i], .max_speed = FLT_MAX};
    for (int i = 0; i < options->part_count; i++) {
        const mb_part *part = &options->parts[i];
        mb_motor *motor = part->motion.kind == MB_FIXED ? NULL : &world->motors[part->motion.drive];
        mb_collider collider = mb_make_collider(part, motor ? motor->drive.stroke : 0);
        if (motor)
            motor->max_speed = mb_min(motor->max_speed, MB_MAX_PART_SPEED / collider.lever);
        if (motor && !part->trim)
            world->moving[world->moving_count++] = world->collider_count;
        if (!part->trim)
            world->colliders[world->collider_count++] = collider;
    }
    return mb_part_grid_create(&world->part_grid, world->colliders, world->collider_count,
                               USUAL_REACH * world->radius);
}

static bool create_beams(mb_world *world, const mb_world_options *options)
{
    world->beam_count = options->beam_count;
    world->beams = zeroed(world->beam_count, sizeof *world->beams);
    world->in_beams = zeroed(world->beam_count, sizeof *world->in_beams);
    if (!world->beams || !world->in_beams)
        return false;
    for (int i = 0; i < world->beam_count; i++) {
        world->beams[i] = options->beams[i];
        mb_read_beam(world, i);
    }
    return true;
}

static bool create_shards(mb_world *world)
{
    size_t size = (size_t)world->shard_count * sizeof(mb_shard);
    world->shards = aligned_alloc(_Alignof(mb_shard), size);
    if (!world->shards)
        return false;
    bool whole = true;
    for (int i = 0; i < world->shard_count; i++) {
        world->shards[i] = (mb_shard){.blocked = zeroed(world->drive_count + CACHE_LINE, 1),
                                      .lost_marble = -1,
                                      .pinched_marble = -1};
        whole = whole && world->shards[i].blocked;
    }
    return whole && mb_deal_shards(world);
}

static bool check(const mb_world_options *options, mb_error *error)
{
    if (options->marble_count < 1 || !(options->marble_radius > 0))
        return mb_fail(error, MB_BAD_INPUT, "a world needs marbles, with a radius above 0");
    for (int i = 0; i < options->part_count; i++) {
        const mb_motion *motion = &options->parts[i].motion;
        if (motion->kind == MB_FIXED)
            continue;
        if (motion->drive < 0 || motion->drive >= options->drive_count || motion->gear == 0)
            return mb_fail(error, MB_BAD_INPUT, "part %d moves, so it needs a drive and a gear", i);
        if (motion->kind == MB_SLIDE && !(options->drives[motion->drive].stroke > 0))
            return mb_fail(error, MB_BAD_INPUT, "part %d slides, so its drive needs a stroke", i);
    }
    return true;
}

mb_world *mb_world_create(const mb_world_options *options, mb_error *error)
{
    if (!check(options, error))
        return NULL;
    mb_world *world = calloc(1, sizeof *world);
    if (world) {
        world->marble_count = options->marble_count;
        world->drive_count = options->drive_count;
        mb_plan_shards(world, options->workers > 0 ? options->workers : omp_get_max_threads(),
                       options->compartments != NULL);
        world->radius = options->marble_radius;
        world->collide = MB_ISA_PICK(mb_collide, mb_best_isa());
        world->solve = MB_ISA_PICK(mb_solve, mb_best_isa());
        memcpy(world->surfaces, options->surfaces, sizeof world->surfaces);
        if (create_marbles(world, options) && create_parts(world, options) &&
            create_beams(world, options) && create_shards(world))
            return world;
    }
    mb_world_destroy(world);
    (void)mb_out_of_memory(error);
    return NULL;
}

static void destroy_set(mb_contact_set *set)
{
    free(set->marbles.items);
    free(set->contacts.items);
    free(set->part_contacts.items);
    free(set->color_starts.items);
    free(set->slots.items);
    free(set->batch_memory.items);
}

void mb_world_destroy(mb_world *world)
{
    if (!world)
        return;
    for (int i = 0; world->shards && i < world->shard_count; i++) {
        mb_shard *shard = &world->shards[i];
        destroy_set(&shard->inner);
        destroy_set(&shard->seam);
        free(shard->close.items);
        free(shard->crossing.items);
        free(shard->strays.items);
        free(shard->to_refile.items);
        free(shard->mail.items);
        free(shard->hits.items);
        free(shard->blocked);
    }
    for (int i = 0; world->neighborhoods && i < world->marble_count; i++)
        free(world->neighborhoods[i].links.items);
    mb_marble_grid_destroy(&world->grid);
    mb_part_grid_destroy(&world->part_grid);
    void *arrays[] = {world->positions,
                      world->rotations,
                      world->bodies,
                      world->travel,
                      world->neighborhoods,
                      world->lots,
                      world->colliders,
                      world->motors,
                      world->drive_positions,
                      world->stalled,
                      world->shards,
                      world->hits.items,
                      world->next_drive_positions,
                      world->sourced_hits.items,
                      world->owners,
                      world->moving,
                      world->compartments,
                      world->beams,
                      world->in_beams};
    for (int i = 0; i < MB_COUNT(arrays); i++)
        free(arrays[i]);
    free(world);
}

mb_world_view mb_world_look(const mb_world *world)
{
    return (mb_world_view){.positions = world->positions,
                           .rotations = world->rotations,
                           .drives = world->drive_positions,
                           .stalled = world->stalled,
                           .in_beams = world->in_beams,
                           .hits = world->hits.items,
                           .hit_count = world->hits.count,
                           .workers = world->workers,
                           .time = (double)world->steps / MB_STEP_RATE,
                           .overlap = world->overlap,
                           .max_overlap = world->max_overlap};
}

mb_vec3 mb_world_velocity(const mb_world *world, int marble)
{
    return mb_body_velocity(&world->bodies[marble]);
}

mb_vec3 mb_world_spin(const mb_world *world, int marble)
{
    return world->bodies[marble].motion.s456 / world->radius;
}

uint64_t mb_world_hash(const mb_world *world)
{
    uint64_t hash = 0;
    for (int marble = 0; marble < world->marble_count; marble++) {
        mb_vec3 p = world->positions[marble];
        mb_quat q = world->rotations[marble];
        mb_row m = world->bodies[marble].motion;
        const float values[] = {p.x,  p.y,  p.z,  q.x,  q.y,  q.z, q.w,
                                m.s0, m.s1, m.s2, m.s4, m.s5, m.s6};
        uint32_t bits[MB_COUNT(values)];
        memcpy(bits, values, sizeof bits);
        for (int i = 0; i < MB_COUNT(bits); i++)
            hash = mb_mix(hash + bits[i] + 1);
    }
    return hash;
}
