// Marbles against marbles and against analytic parts.
//
// Once a world exists, its only input is the speed of its drives: no call sets a marble's position
// or velocity, and the world knows no colours.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/part.h"

enum {
    MB_STEP_RATE = 480 // steps a second
};
#define MB_GRAVITY 9.81f            // m/s^2
#define MB_USUAL_STALL_FORCE 230.0f // marble weights: an overlap of about 1% of a diameter
#define MB_MAX_PART_SPEED 10.0f     // m/s

// How a marble behaves against one material.
typedef struct {
    float friction;
    float restitution;        // of impacts above 1 m/s
    float rolling_resistance; // the largest torque, over normal force times radius
    float hertz;              // a soft material's contact frequency; 0 for a hard one
} mb_surface;

// A motor. It starts at position 0, and moves the parts that name it.
typedef struct {
    float stroke; // it runs between end stops at 0 and here; 0 for no end stops
    // It stops when it presses a marble this hard, in marble weights; 0 for never.
    float stall_force;
} mb_drive;

// A light beam between two points. Only marbles break it.
typedef struct {
    mb_vec3 from, to;
} mb_beam;

typedef struct {
    const mb_vec3 *positions;
    const mb_vec3 *velocities; // NULL for all at rest
    const mb_quat *rotations;  // NULL for all upright
    // NULL, or a number for each marble. Walls must keep marbles whose numbers differ from ever
    // touching. They are then not searched for through the walls, and different workers can move
    // them.
    const int *compartments;
    const mb_beam *beams;
    const mb_part *parts;
    const mb_drive *drives;
    const mb_surface *surfaces; // one for each material
    int marble_count, part_count, drive_count, beam_count;
    float marble_radius;
    int workers; // 0 for every core; the result does not depend on it
} mb_world_options;

// The world after its latest step. The pointers stay valid until the next one.
typedef struct {
    const mb_vec3 *positions;
    const mb_quat *rotations;
    const double *drives;
    const bool *stalled; // for each drive: a marble kept it from moving
    const int *in_beams; // for each beam: the lowest-numbered marble that breaks it, or -1
    const mb_hit *hits;  // of the latest step
    int hit_count;
    int workers; // that it can keep busy
    double time;
    float overlap;     // the deepest as the latest step began, as a share of a diameter
    float max_overlap; // the same, over every step so far
} mb_world_view;

typedef struct mb_world mb_world;

mb_world *mb_world_create(const mb_world_options *options, mb_error *error);
void mb_world_destroy(mb_world *world);

// `drive_speeds` has a speed for each drive, which is capped so that no point of any part moves
// faster than MB_MAX_PART_SPEED.
bool mb_world_step(mb_world *world, const float *drive_speeds, mb_error *error);

mb_world_view mb_world_look(const mb_world *world);
mb_vec3 mb_world_velocity(const mb_world *world, int marble);
mb_vec3 mb_world_spin(const mb_world *world, int marble); // rad/s
// Of every marble's position, rotation and motion.
uint64_t mb_world_hash(const mb_world *world);
