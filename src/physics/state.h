// The inside of a world, shared by the stages of a step.
#pragma once

#include "base/array.h"
#include "physics/collider.h"
#include "physics/marble_grid.h"
#include "physics/part_grid.h"
#include "physics/solve.h"
#include "physics/world.h"

#define MB_STEP_SECONDS (1.0f / MB_STEP_RATE)

// Something that a marble may touch before either has left its reach. Of two marbles, the
// lower-numbered holds the link.
typedef struct {
    mb_impulses impulses; // from the latest step, to warm start the next
    int other;            // a marble, or ~collider
    float clearance;      // the gap is at least this, m
} mb_link;

typedef struct {
    // In order of `other`, so that contacts come in one order however the links were found.
    MB_ARRAY(mb_link) links;
    uint64_t colors;  // of its contacts with marbles in this step
    int last_color;   // the highest that did not fit in `colors`
    int shard;        // the worker that owns it
    int work;         // its contacts in the latest step
    bool needs_parts; // it has a new anchor, and its links to parts are out of date
} mb_neighborhood;

typedef struct {
    float last;  // how far it moved in the latest step, m
    float sweep; // how far it may move in this one, m
} mb_travel;

typedef struct {
    mb_hit hit;
    int marble;
} mb_sourced_hit;

// A drive's ways to turn, as bits.
enum {
    MB_FORWARD = 1,
    MB_BACKWARD = 2
};

// One worker's marbles. No link crosses between shards.
typedef struct {
    _Alignas(64) MB_ARRAY(int) marbles;
    MB_ARRAY(mb_contact) contacts;
    MB_ARRAY(mb_sourced_hit) hits;
    mb_batches batches;
    uint8_t *blocked; // for each drive, the ways in which it would crush a marble
    float deepest;    // overlap, m
    int lost_marble;  // one whose state is not finite, or -1
    bool out_of_memory;
} mb_shard;

typedef struct {
    mb_drive drive;
    float max_speed;
    float speed;  // in this step
    bool changed; // its parts have to be placed again
} mb_motor;

struct mb_world {
    int marble_count, collider_count, drive_count, shard_count;
    float radius;
    int64_t steps;
    mb_surface surfaces[MB_MATERIAL_COUNT];

    mb_vec3 *positions;
    mb_quat *rotations;
    mb_body *bodies; // one a marble, then a dummy for each shard
    mb_travel *travel;
    mb_neighborhood *neighborhoods;
    mb_marble_grid grid;
    int *islands; // scratch, two a marble

    mb_collider *colliders;
    mb_part_grid part_grid;
    mb_motor *motors;
    double *drive_positions, *next_drive_positions;
    bool *stalled;

    mb_shard *shards;
    bool shards_are_stale;
    mb_solve_function *solve;
    MB_ARRAY(mb_hit) hits;
    float overlap;
};

static inline mb_travel mb_travel_after(const mb_world *world, const mb_body *body, float moved)
{
    // The margin covers what gravity and small pushes add during the step.
    float ahead = mb_length(mb_body_velocity(body)) * MB_STEP_SECONDS;
    return (mb_travel){moved, ahead + 0.015f * world->radius};
}

// The stages of a step, in order. Those that return a bool are false when memory runs out.
void mb_start_drives(mb_world *world, const float *speeds);
bool mb_update_neighbors(mb_world *world);
bool mb_update_shards(mb_world *world);
bool mb_link_parts(mb_world *world, int marble);
bool mb_collide(mb_world *world, mb_shard *shard);
void mb_finish_drives(mb_world *world);

// Drops the marble's links to marbles that are out of reach.
void mb_prune_links(mb_world *world, int marble);
