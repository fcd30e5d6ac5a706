// What driver.c needs from another physics engine to run `pile` and `heap` in it.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float x, y, z;
} peer_vec;

typedef struct {
    peer_vec middle, half_size;
    bool is_floor;
} peer_slab;

typedef struct {
    const peer_vec *marbles;
    const peer_slab *slabs;
    int marble_count, slab_count;
    float radius, gravity;
    float friction, restitution; // of every contact
    float bounce_speed;          // slower impacts do not bounce, m/s
} peer_scene;

typedef struct {
    int step_rate;  // steps a second
    int iterations; // or sub-steps, in each
} peer_effort;

// The fastest found that end `pile`, and a heap of 5,000, with at most 2% overlap.
extern const peer_effort peer_pile_effort, peer_heap_effort;

typedef struct peer_world peer_world;

// Nothing in it sleeps, and nothing is damped.
peer_world *peer_create(const peer_scene *scene, peer_effort effort, int workers);
void peer_destroy(peer_world *world);
// During the step, every floor rises by `lift`. False if the engine dropped any contact.
bool peer_step(peer_world *world, float lift);
peer_vec peer_position(const peer_world *world, int marble);
// How many it really uses.
int peer_workers(const peer_world *world);

#ifdef __cplusplus
}
#endif
