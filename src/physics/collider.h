// A part as the solver holds it: where it is now, how it moves, and the nearest point on it.
#pragma once

#include "base/part.h"

typedef struct {
    mb_part part;
    mb_vec3 origin, axes[3];
    mb_vec3 velocity;      // of the body, in this step, apart from its spin
    mb_vec3 belt_velocity; // of the surface over the body
    mb_vec3 spin;          // about the motion's pivot, rad/s
    mb_bounds swept;       // holds it at every position of its drive
    float radius;          // of a ball about the origin that holds it, m
    float lever;           // its fastest point's speed at a drive speed of 1
    float last_travel;     // the farthest that any point of it moved in the latest step, m
    float travel;          // the same for this step
    float slot_cos, slot_sin, bend_cos, bend_sin;
} mb_collider;

typedef struct {
    mb_vec3 normal;    // from the surface toward the point
    mb_vec3 bore_axis; // if `in_bore`
    float distance;
    bool in_bore; // the nearest point is on the inner wall of a tube or elbow
} mb_nearest;

// `stroke` is that of the part's drive.
mb_collider mb_make_collider(const mb_part *part, float stroke);
void mb_place_collider(mb_collider *collider, mb_pose pose);
// A point inside the part is at distance 0.
mb_nearest mb_collider_nearest(const mb_collider *collider, mb_vec3 point);

static inline mb_vec3 mb_collider_velocity(const mb_collider *collider, mb_vec3 point)
{
    return collider->velocity + mb_cross(collider->spin, point - collider->part.motion.pivot);
}
