// The contact solver: soft contacts, warm started, in sub-steps, eight contacts at a time.
// Marbles have unit mass, so an impulse is a change of velocity.
#pragma once

#include "base/array.h"
#include "physics/world.h"

enum {
    MB_WIDTH = 8,
    MB_SUBSTEPS = 4
};

// Eight floats: the fields of one thing, or (transposed) one field of eight things.
typedef float mb_row __attribute__((ext_vector_type(MB_WIDTH), aligned(4)));
typedef float mb_half_row __attribute__((ext_vector_type(4), aligned(4), may_alias));

// Of one sub-step: friction xyz, normal, rolling xyz, then the largest normal impulse of the step.
typedef mb_row mb_impulses;
#define mb_was_touching(impulses) ((impulses).s7 > 0)

typedef struct {
    mb_row motion;   // see mb_motion_row
    mb_row previous; // the motion one sub-step earlier, or as the step begins
    mb_row shift;    // motion times time, summed over this step
} mb_body;

// Spin is held times the radius, as a surface speed.
#define mb_motion_row(velocity, spin) \
    ((mb_row){(velocity).x, (velocity).y, (velocity).z, 0, (spin).x, (spin).y, (spin).z, 0})

// As the step begins. Any worker may read it until the first sub-step.
static inline mb_vec3 mb_body_velocity(const mb_body *body)
{
    return body->previous.s012;
}

// Kept small, because a large world's step is bound by memory.
typedef struct {
    mb_half_row plane; // the normal, toward `marble`, and the gap
    mb_impulses *impulses;
    int marble;
    int other;        // a marble, or negative for a part
    int part_contact; // for a part: the rest of the contact
    union {
        int color;       // in: contacts with marbles and with parts are coloured apart
        float hit_speed; // out: 0 unless this step began a collision
    };
} mb_contact;

typedef struct {
    mb_half_row surface; // see mb_surface_row
    mb_row motion;       // of the part, at the point of contact
    // Inside a tube or elbow: its axis, and how far a marble can stray from that. Otherwise zero.
    mb_half_row bore;
} mb_part_contact;

#define mb_surface_row(s) \
    ((mb_half_row){(s).friction, (s).rolling_resistance, (s).restitution, (s).hertz})

// Contacts that one worker solves, and the marbles that it moves on after each sub-step.
typedef struct {
    _Alignas(64) MB_ARRAY(int) marbles;
    MB_ARRAY(mb_contact) contacts;
    MB_ARRAY(mb_part_contact) part_contacts;

    // The solver's own, kept between steps.
    MB_ARRAY(int) color_starts;
    MB_ARRAY(void *) slots; // contacts, MB_WIDTH for each batch
    MB_ARRAY(mb_row) batch_memory;
    int marble_batches, part_batches;
    mb_contact padding; // fills the unused places of a batch
    mb_part_contact padding_part;
    mb_impulses padding_impulses;
    mb_body padding_body;
} mb_contact_set;

// A step is these passes in order. Those between are the sub-steps.
enum {
    MB_PASS_START = -1,
    MB_PASS_FINISH = MB_SUBSTEPS
};

// False when memory runs out, which leaves the set with no batches.
typedef bool mb_solve_function(mb_contact_set *set, int pass, mb_body *bodies,
                               const mb_surface *between_marbles);
