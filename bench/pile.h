// The `pile` and `heap` benchmarks: boxes of marbles on vibrating floors. `marbles bench` and the
// peers run the same scenes from here. Lengths are metres.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/part.h"

enum {
    MB_PILE_PARTS_PER_BOX = 5, // the floor, then the walls
    MB_HEAP_MIN_MARBLES = 5000,
    MB_HEAP_MARBLES = 50000,
    MB_HEAP_MAX_MARBLES = 500000,
};

#define MB_PILE_RADIUS 0.05f
#define MB_PILE_FRICTION 0.2f
#define MB_PILE_RESTITUTION 0.3f
#define MB_PILE_CRANK_SPEED ((float)(2 * MB_PI * 15)) // of the floors' one drive, rad/s

typedef struct {
    int boxes, marbles_per_box;
    int lattice_side; // marbles start in square layers
    double settle_seconds, timed_seconds;
} mb_pile;

mb_pile mb_pile_scene(void);
// One box, wide enough for the marbles to start 20 layers deep.
mb_pile mb_heap_scene(int marbles);

// Marbles and parts are numbered box by box. Every part is an upright box.
mb_vec3 mb_pile_start(const mb_pile *pile, int marble);
mb_part mb_pile_part(const mb_pile *pile, int part);

// The most memory that this process has had resident, or NaN where the system does not say.
double mb_peak_resident_bytes(void);

typedef struct {
    double wall_per_sim_s;
    double bytes_per_marble; // by which peak resident memory grew
    float max_overlap;       // share of a diameter, at the end
    uint64_t state_hash;
} mb_pile_result;

// `workers` is 0 for every core.
bool mb_bench_pile(const mb_pile *pile, int workers, mb_pile_result *result, mb_error *error);
