// The contact solver: soft contacts, warm started, in sub-steps, eight contacts at a time.
// Marbles have unit mass, so an impulse is a change of velocity.
#pragma once

#include "base/array.h"
#include "base/vec.h"

enum {
    MB_WIDTH = 8
};

// Eight floats: the fields of one thing, or (transposed) one field of eight things.
typedef float mb_row __attribute__((ext_vector_type(MB_WIDTH), aligned(4)));
typedef float mb_half_row __attribute__((ext_vector_type(4), aligned(4), may_alias));

// Of one sub-step: friction xyz, normal, rolling xyz, then the largest normal impulse of the step.
typedef mb_row mb_impulses;
#define mb_was_touching(impulses) ((impulses).s7 > 0)

typedef struct {
    mb_row motion;   // see mb_motion_row
    mb_row previous; // the motion one sub-step earlier
    mb_row shift;    // motion times time, summed over this step
} mb_body;

// Spin is held times the radius, as a surface speed.
#define mb_motion_row(velocity, spin) \
    ((mb_row){(velocity).x, (velocity).y, (velocity).z, 0, (spin).x, (spin).y, (spin).z, 0})

static inline mb_vec3 mb_body_velocity(const mb_body *body)
{
    return body->motion.s012;
}

typedef struct {
    // The normal (toward `marble`), gap, friction, rolling resistance, restitution and hertz.
    mb_row plane;
    mb_row part_motion; // at the point of contact
    // Inside a tube or elbow: its axis, and how far a marble can stray from that. Otherwise zero.
    mb_half_row bore;
    mb_impulses *impulses;
    int marble;
    int other;       // a marble, or negative for a part
    int color;       // contacts with marbles and with parts are coloured apart
    float hit_speed; // out: 0 unless this step began a collision
} mb_contact;

// Scratch space that is kept between steps.
typedef struct {
    MB_ARRAY(int) color_starts;
    MB_ARRAY(void *) slots; // contacts, MB_WIDTH for each batch
    MB_ARRAY(struct mb_batch) batches;
} mb_batches;

typedef struct {
    mb_body *bodies;
    const int *marbles;
    mb_contact *contacts;
    int marble_count, contact_count;
    int dummy_body; // fills the unused places of a batch
} mb_solve_job;

// Takes the job's bodies through one step. False when memory runs out.
typedef bool mb_solve_function(const mb_solve_job *job, mb_batches *scratch);
