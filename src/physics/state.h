// The inside of a world, shared by the stages of a step.
#pragma once

#include "base/array.h"
#include "base/isa.h"
#include "physics/collider.h"
#include "physics/marble_grid.h"
#include "physics/pacer.h"
#include "physics/part_grid.h"
#include "physics/solve.h"
#include "physics/world.h"

#define MB_STEP_SECONDS (1.0f / MB_STEP_RATE)
// A marble's weight, as the impulse of a sub-step.
#define MB_WEIGHT_IMPULSE (MB_GRAVITY * MB_STEP_SECONDS / MB_SUBSTEPS)

// Something that a marble may touch before either has left its reach. Of two marbles, the
// lower-numbered holds the link.
typedef struct {
    mb_impulses impulses; // from the latest step, to warm start the next
    int other;            // a marble, or ~collider
    float clearance;      // the gap to a part is at least this, m
} mb_link;

typedef struct {
    // In order of `other`, so that contacts come in one order however the links were found.
    MB_ARRAY(mb_link) links;
    uint64_t colors; // of its contacts with marbles in this step
    int last_color;  // the highest that did not fit in `colors`
    int work;        // its contacts in the latest step
} mb_neighborhood;

typedef struct {
    float last;  // how far it moved in the latest step, m
    float sweep; // how far it may move in this one, m
} mb_travel;

typedef struct {
    mb_hit hit;
    int marble, other;
} mb_sourced_hit;

// A drive's ways to turn, as bits.
enum {
    MB_FORWARD = 1,
    MB_BACKWARD = 2
};

typedef struct {
    int marble, other;
} mb_pair;

typedef struct {
    mb_impulses *impulses;
    int marble, other;
} mb_close_link;

typedef MB_ARRAY(mb_sourced_hit) mb_hit_list;

// Marbles that one worker moves. Of n shards, shard i < n - 1 also solves the seam between itself
// and shard i + 1; the last solves whatever contacts join shards that are not neighbours.
typedef struct {
    mb_contact_set inner, seam;
    MB_ARRAY(mb_close_link) close; // its links to marbles that can close in this step
    MB_ARRAY(mb_contact) crossing; // from its marbles to those of other shards
    MB_ARRAY(int) strays;          // its marbles that have a new anchor
    MB_ARRAY(int) to_refile;       // and of those, the ones in a new cell
    MB_ARRAY(mb_pair) mail;        // links that it found for marbles of other shards
    mb_hit_list hits;
    uint8_t *blocked;   // for each drive, the ways in which it would crush a marble
    float max_reach;    // m
    float deepest;      // overlap, m
    int lost_marble;    // one whose state is not finite, or -1
    int pinched_marble; // one that is being forced into a part, or -1
    bool met_another;   // it found a link to another shard
    bool out_of_memory;
} mb_shard;

typedef bool mb_stage(mb_world *world, mb_shard *shard);

typedef struct {
    mb_drive drive;
    float max_speed;
    float speed;  // in this step
    bool changed; // its parts have to be placed again
} mb_motor;

struct mb_world {
    int marble_count, collider_count, drive_count, shard_count, workers;
    float radius;
    int64_t steps;
    mb_surface surfaces[MB_MATERIAL_COUNT];

    mb_vec3 *positions;
    mb_quat *rotations;
    mb_body *bodies;
    mb_travel *travel;
    mb_neighborhood *neighborhoods;
    int *compartments;
    uint16_t *owners; // each marble's shard
    mb_marble_grid grid;
    int *lots; // scratch, two a marble

    mb_collider *colliders;
    int *moving; // the colliders that have a drive
    int moving_count;
    mb_part_grid part_grid;
    mb_motor *motors;
    double *drive_positions, *next_drive_positions;
    bool *stalled;

    mb_beam *beams;
    int *in_beams;
    int beam_count;

    mb_shard *shards;
    bool in_slabs; // shards are slabs of space, with seams; otherwise they are whole islands
    mb_pacer pacer;
    mb_stage *collide;
    mb_solve_function *solve;
    mb_hit_list sourced_hits;
    MB_ARRAY(mb_hit) hits;
    float overlap, max_overlap;
};

static inline mb_travel mb_travel_after(const mb_world *world, const mb_body *body, float moved)
{
    // The margin covers what gravity and small pushes add during the step.
    float ahead = mb_length(mb_body_velocity(body)) * MB_STEP_SECONDS;
    return (mb_travel){moved, ahead + 0.015f * world->radius};
}

static inline bool mb_may_touch(const mb_world *world, int marble, int other)
{
    return marble != other && world->compartments[marble] == world->compartments[other];
}

// Chooses how the marbles are shared, and among how many of the workers on offer.
void mb_plan_shards(mb_world *world, int workers, bool has_compartments);

// The stages of a step, in order. Those that take a shard run for all shards at once. Those that
// return a bool are false when memory runs out.
void mb_start_drives(mb_world *world, const float *speeds);
void mb_move_collider(const mb_world *world, mb_collider *collider);
void mb_foresee_part_push(mb_world *world, const mb_collider *collider);
void mb_foresee_pushes(mb_world *world, const mb_shard *shard);
bool mb_anchor_strays(mb_world *world, mb_shard *shard);
void mb_refile_strays(mb_world *world);
bool mb_link_strays(mb_world *world, mb_shard *shard);
bool mb_deliver_links(mb_world *world);
bool mb_update_shards(mb_world *world);
mb_stage MB_ISA_VARIANTS(mb_collide);
bool mb_gather_seam(mb_world *world, mb_shard *shard);
void mb_read_beam(mb_world *world, int index);
void mb_finish_drives(mb_world *world);

void mb_drop_links_out_of_reach(mb_world *world, int marble);
bool mb_shards_have_met(const mb_world *world);
bool mb_rebalance_is_due(const mb_world *world);
// Deals every marble to a shard.
bool mb_deal_shards(mb_world *world);
