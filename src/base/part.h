// A machine lists its parts once: the solver collides with them and the renderer draws them.
#pragma once

#include <stdbool.h>

#include "base/material.h"
#include "base/vec.h"

// Recordings store these numbers: add to the end.
typedef enum {
    MB_BOX,      // from -half_size to +half_size
    MB_CYLINDER, // solid, along local z
    MB_TUBE,     // hollow, along local z; the wall is centred on local +x
    // A tube whose centre line is an arc about local z, centred on local +x. The wall is centred
    // on the outside of the bend.
    MB_ELBOW,
} mb_shape;

// How a part follows its drive, with `travel` = gear * the drive's position.
typedef enum {
    MB_FIXED,
    MB_SLIDE, // moves by travel * axis
    MB_SPIN,  // turns by travel radians about the unit axis through the pivot
    MB_CRANK, // moves by sin(travel) * axis: a vibrator, whose axis is its amplitude
    MB_BELT,  // stays in place while its surface runs by travel * axis
} mb_motion_kind;

typedef struct {
    mb_vec3 axis, pivot; // in world space
    mb_motion_kind kind;
    int drive;
    float gear;
} mb_motion;

typedef struct {
    mb_pose pose; // with its drive at 0
    mb_motion motion;
    mb_vec3 half_size; // box
    mb_shape shape;
    mb_material material;
    float radius;      // cylinder; the bore of a tube or elbow
    float half_length; // cylinder, tube
    float wall;        // tube, elbow: thickness, outward from the bore
    float half_slot;   // tube, elbow: half the angle left open, opposite the wall's centre
    float bend_radius; // elbow: of the centre line
    float half_bend;   // elbow: half the angle it turns, at most pi / 2
    int led;           // with material MB_LED: which of the recorded lights it shows
    bool trim;         // no marble can reach it, so it is drawn but not collided with
} mb_part;

// `drives` holds the position of every drive.
mb_pose mb_part_pose(const mb_part *part, const double *drives);
// Encloses the part in its own frame.
mb_bounds mb_part_local_bounds(const mb_part *part);
// Encloses the part in world space.
mb_bounds mb_part_bounds(const mb_part *part, mb_pose pose);
