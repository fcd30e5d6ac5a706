// The mathematics of eight contacts that share no marble. `part` is NULL between marbles, and
// known at each call, so each function is compiled once for each kind of contact.
#pragma once

#include <stddef.h>

#include "base/material.h"
#include "physics/wide.h"
#include "physics/world.h"

#define SUBSTEP_RATE ((float)(MB_STEP_RATE * MB_SUBSTEPS))
#define HARD_HERTZ (SUBSTEP_RATE / 8)
#define DAMPING_RATIO 10.0f
#define MAX_PUSH_SPEED 1.0f   // at which overlap is undone, m/s
#define BOUNCE_SPEED 1.0f     // slower impacts do not bounce, m/s
#define SPIN_PER_IMPULSE 2.5f // of a solid sphere: mass times radius squared, over inertia

#define HALF_ROWS(type, field) ((int)(offsetof(type, field) / sizeof(mb_half_row)))

typedef struct {
    wide3 velocity, spin;
} motion;

typedef struct {
    wide3 friction, rolling;
    wide normal;
} impulses;

typedef struct {
    wide friction, rolling_resistance, restitution;
    wide push_rate, softness; // of an overlapping contact
} grip;

typedef struct {
    void *a[MB_WIDTH], *b[MB_WIDTH]; // bodies
    wide3 normal;                    // from b to a
    wide gap;                        // at the start of the step, m
    impulses total;
    wide peak;         // the largest normal impulse in this step
    wide earlier_peak; // and in the step before
    wide approach;     // speed at the start of the step
} batch;

// What a batch needs besides when its other sides are parts.
typedef struct {
    motion motion;
    grip grip;
    wide3 bore_axis, from_axis, start_velocity;
    wide bore_play;
    bool any_in_bore;
} part_side;

MB_INLINE grip make_grip(wide4 surface)
{
    // A spring and damper, integrated implicitly over one sub-step.
    wide omega = (float)(2 * MB_PI) * (surface.w > 0 ? surface.w : (wide)HARD_HERTZ);
    wide damping = 2 * DAMPING_RATIO + omega * (1 / SUBSTEP_RATE);
    return (grip){surface.xyz.x, surface.xyz.y, surface.xyz.z, omega / damping,
                  1 / (1 + omega * (1 / SUBSTEP_RATE) * damping)};
}

MB_INLINE motion load_motion(void *const places[MB_WIDTH], int offset)
{
    return (motion){gather(places, offset).xyz, gather(places, offset + 1).xyz};
}

MB_INLINE void store_motion(void *const bodies[MB_WIDTH], motion m)
{
    scatter(bodies, 0, m.velocity, 0);
    scatter(bodies, 1, m.spin, 0);
}

typedef struct {
    motion a, b;
} pair;

MB_INLINE pair load_pair(const batch *c, const part_side *part)
{
    return (pair){load_motion(c->a, 0), part ? part->motion : load_motion(c->b, 0)};
}

MB_INLINE wide separating_speed(const batch *c, pair p)
{
    return dot3(sub3(p.a.velocity, p.b.velocity), c->normal);
}

// Applies the impulses to the pair and stores it.
MB_INLINE void apply(const batch *c, pair p, impulses change, const part_side *part)
{
    wide3 push = add3(scale3(c->normal, change.normal), change.friction);
    wide3 twist = cross3(change.friction, c->normal);
    store_motion(c->a,
                 (motion){add3(p.a.velocity, push),
                          add3(p.a.spin, scale3(add3(twist, change.rolling), SPIN_PER_IMPULSE))});
    if (!part)
        store_motion(
            c->b, (motion){sub3(p.b.velocity, push),
                           add3(p.b.spin, scale3(sub3(twist, change.rolling), SPIN_PER_IMPULSE))});
}

MB_INLINE wide3 along_surface(wide3 v, wide3 normal)
{
    return sub3(v, scale3(normal, dot3(v, normal)));
}

MB_INLINE void prepare(batch *c, part_side *part, void *const contacts[MB_WIDTH],
                       void *const stored[MB_WIDTH], void *const parts[MB_WIDTH])
{
    wide4 plane = gather(contacts, HALF_ROWS(mb_contact, plane));
    c->normal = plane.xyz;
    c->gap = plane.w;
    wide4 sliding = gather(stored, 0), rolling = gather(stored, 1);
    c->total = (impulses){along_surface(sliding.xyz, c->normal), rolling.xyz, sliding.w};
    c->earlier_peak = rolling.w;
    c->peak = 0;

    if (part)
        part->motion = load_motion(parts, HALF_ROWS(mb_part_contact, motion));
    wide3 velocity =
        sub3(gather(c->a, HALF_ROWS(mb_body, previous)).xyz,
             part ? part->motion.velocity : gather(c->b, HALF_ROWS(mb_body, previous)).xyz);
    c->approach = -dot3(velocity, c->normal);
    if (!part)
        return;
    wide4 bore = gather(parts, HALF_ROWS(mb_part_contact, bore));
    part->grip = make_grip(gather(parts, HALF_ROWS(mb_part_contact, surface)));
    part->any_in_bore = wide_any(bore.w > 0);
    part->bore_axis = bore.xyz;
    part->bore_play = bore.w;
    part->from_axis = scale3(c->normal, c->gap - bore.w);
    part->start_velocity = velocity;
}

// A bore that is little wider than a marble curves too tightly to be one plane for a whole step,
// so its normal follows the marble. Returns the gap.
MB_INLINE wide follow_bore(batch *c, const part_side *part, pair *p, wide3 shift, wide flat_gap)
{
    wide3 from_axis = add3(part->from_axis, along_surface(shift, part->bore_axis));
    wide distance = mb_sqrt8(dot3(from_axis, from_axis));
    mb_mask8 curved = (part->bore_play > 0) & (distance > 1e-5f);
    wide3 inward = scale3(from_axis, -1 / mb_max8(distance, 1e-5f));
    wide3 normal = {curved ? inward.x : c->normal.x, curved ? inward.y : c->normal.y,
                    curved ? inward.z : c->normal.z};
    // The warm start pushed along the old normal.
    p->a.velocity = add3(p->a.velocity, scale3(sub3(normal, c->normal), c->total.normal));
    c->normal = normal;
    c->approach = (curved & (c->peak == 0)) ? -dot3(part->start_velocity, normal) : c->approach;
    return curved ? part->bore_play - distance : flat_gap;
}

MB_INLINE void warm_start(const batch *c, const part_side *part)
{
    apply(c, load_pair(c, part), c->total, part);
}

MB_INLINE void solve(batch *c, const part_side *part, const grip *g, float elapsed)
{
    const float mass = part ? 1 : 0.5f;
    pair p = load_pair(c, part);
    wide3 b_shift =
        part ? scale3(part->motion.velocity, elapsed) : gather(c->b, HALF_ROWS(mb_body, shift)).xyz;
    wide3 shift = sub3(gather(c->a, HALF_ROWS(mb_body, shift)).xyz, b_shift);
    wide gap = c->gap + dot3(shift, c->normal);
    if (part && part->any_in_bore)
        gap = follow_bore(c, part, &p, shift, gap);

    // An open gap may close within the sub-step but no more; an overlap is a stiff spring.
    mb_mask8 open = gap > 0;
    wide bias = open ? gap * SUBSTEP_RATE : mb_max8(gap * g->push_rate, -MAX_PUSH_SPEED);
    wide kept = open ? (wide)1 : 1 - g->softness;
    impulses total;
    total.normal = mb_max8(kept * (c->total.normal - mass * (separating_speed(c, p) + bias)), 0);
    impulses change = {.normal = total.normal - c->total.normal};

    wide3 roll = sub3(p.a.spin, p.b.spin);
    total.rolling = limit3(sub3(c->total.rolling, scale3(roll, mass / SPIN_PER_IMPULSE)),
                           g->rolling_resistance * total.normal);
    change.rolling = sub3(total.rolling, c->total.rolling);

    // Friction must see the rolling change, or the two chatter; between marbles it cancels out.
    wide3 spin = add3(p.a.spin, part ? scale3(change.rolling, SPIN_PER_IMPULSE) : p.b.spin);
    wide3 slip =
        sub3(along_surface(sub3(p.a.velocity, p.b.velocity), c->normal), cross3(spin, c->normal));
    total.friction = limit3(sub3(c->total.friction, scale3(slip, mass / (1 + SPIN_PER_IMPULSE))),
                            g->friction * total.normal);
    change.friction = sub3(total.friction, c->total.friction);

    apply(c, p, change, part);
    c->total = total;
    c->peak = mb_max8(c->peak, total.normal);
}

// Ends the step's collisions at their rebound speed. Returns the speed of each new one, or 0.
MB_INLINE wide rebound(const batch *c, const part_side *part, const grip *g)
{
    mb_mask8 collided = (c->approach > MB_HIT_SPEED) & (c->peak > 0);
    if (!wide_any(collided))
        return 0;
    pair p = load_pair(c, part);
    // Gravity added to the speed across the last of the gap to a part.
    wide fall = part ? 2 * MB_GRAVITY * c->normal.y * c->gap : (wide)0;
    wide impact = mb_sqrt8(mb_max8(c->approach * c->approach + fall, 0));
    wide target = impact > BOUNCE_SPEED ? g->restitution * impact : (wide)0;
    wide push = mb_max8((part ? 1 : 0.5f) * (target - separating_speed(c, p)), 0);
    apply(c, p, (impulses){.normal = collided ? push : (wide)0}, part);
    return (collided & (c->earlier_peak == 0)) ? c->approach : (wide)0;
}

MB_INLINE void store_impulses(const batch *c, void *const stored[MB_WIDTH])
{
    scatter(stored, 0, c->total.friction, c->total.normal);
    scatter(stored, 1, c->total.rolling, c->peak);
}
