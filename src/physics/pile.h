// The `pile` benchmark: boxes of marbles on vibrating floors. Peers run the same scene from the
// constants and start positions here. Lengths are metres.
#pragma once

#include "base/error.h"
#include "base/random.h"
#include "base/vec.h"

enum {
    MB_PILE_BOXES = 6,
    MB_PILE_MARBLES_PER_BOX = 150,
    MB_PILE_MARBLES = MB_PILE_BOXES * MB_PILE_MARBLES_PER_BOX,
    MB_PILE_LATTICE = 5,
    MB_PILE_SETTLE_SECONDS = 3,
    MB_PILE_TIMED_SECONDS = 5,
};

#define MB_PILE_RADIUS 0.05f
#define MB_PILE_LATTICE_PITCH 0.11f
#define MB_PILE_BOX_WIDTH 0.57f // inside
#define MB_PILE_BOX_HEIGHT 1.2f
#define MB_PILE_BOX_PITCH 1.0f // box n has the middle of its floor at (n * pitch, 0, 0)
#define MB_PILE_WALL 0.1f
#define MB_PILE_FRICTION 0.2f
#define MB_PILE_RESTITUTION 0.3f
#define MB_PILE_AMPLITUDE 0.004f
#define MB_PILE_HERTZ 15.0f

static inline mb_vec3 mb_pile_start(int marble)
{
    int box = marble / MB_PILE_MARBLES_PER_BOX, place = marble % MB_PILE_MARBLES_PER_BOX;
    int column = place % MB_PILE_LATTICE, row = place / MB_PILE_LATTICE % MB_PILE_LATTICE;
    int layer = place / (MB_PILE_LATTICE * MB_PILE_LATTICE);
    mb_vec3 at = MB_VEC3(column - 2, layer + 1, row - 2) * MB_PILE_LATTICE_PITCH;
    mb_random random = {(uint64_t)marble};
    at.x += mb_random_between(&random, -0.004f, 0.004f) + (float)box * MB_PILE_BOX_PITCH;
    at.z += mb_random_between(&random, -0.004f, 0.004f);
    return at;
}

typedef struct {
    double wall_per_sim_s;
    float max_overlap; // share of a diameter, at the end
    uint64_t state_hash;
} mb_pile_result;

// `workers` is 0 for every core.
bool mb_bench_pile(int workers, mb_pile_result *result, mb_error *error);
