// Beds of marbles, poured at random and left to settle. Lengths are in diameters.
#pragma once

#include "physics/world.h"

#define DIAMETER 0.1f // m, as in a bake

typedef struct {
    mb_vec3 *positions; // m
    int count;
    float width; // of the silo
    float friction;
} bed;

// Rains marbles into a round silo whose flat floor is at height 0. The bed is `depth` deep if it
// packs to 0.6. A `rough` floor has studs, which keep the marbles from growing a crystal on it.
bed bed_pour(float width, float depth, float friction, bool rough, uint64_t seed);
void bed_destroy(bed *b);

// The solid share of the bed's bulk: `margin` in from its wall, its floor and its surface.
double bed_packing_fraction(const bed *b, float margin);

// The bed at rest in its silo, with a round opening in the middle of the floor.
mb_world *bed_open(const bed *b, float opening);
// Runs on, and returns how many marbles have left so far.
int bed_drain(const bed *b, mb_world *world, double seconds);

// With the same surface everywhere and no rolling resistance.
mb_world *plain_world(const mb_vec3 *positions, int count, const mb_part *parts, int part_count,
                      float friction);
void run_for(mb_world *world, double seconds);
