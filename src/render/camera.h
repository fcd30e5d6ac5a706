// The film's camera. Left to itself it shows the result, walks down the machine's landmarks, holds
// on the work, and closes on the result.
#pragma once

#include "base/direction.h"
#include "recording/recording.h"
#include "render/buffers.h"

typedef struct {
    vec3 target;
    float height;     // of the frame at the target, m
    float yaw, pitch; // radians; positive puts the eye to the right and above
} mb_shot;

static inline bool mb_same_shot(mb_shot a, mb_shot b)
{
    return a.target.x == b.target.x && a.target.y == b.target.y && a.target.z == b.target.z &&
           a.height == b.height && a.yaw == b.yaw && a.pitch == b.pitch;
}

enum {
    MB_CAMERA_MAX_SHOTS = 2 * MB_MAX_CAMERA_KEYS // a cut takes two
};

typedef struct {
    mb_clock clock;
    float aspect;  // the frame's width over its height
    mb_shot flash; // of the result
    mb_shot shots[MB_CAMERA_MAX_SHOTS];
    double times[MB_CAMERA_MAX_SHOTS]; // on the film's clock, rising; equal at a cut
    int count;
} mb_camera;

// The automatic camera, on the usual clock.
mb_camera mb_camera_plan(const mb_recording *recording, mb_bounds machine, float aspect);
// Fails if the keys are out of order, or name a landmark that the recording lacks.
bool mb_camera_direct(const mb_recording *recording, const mb_direction *direction, float aspect,
                      mb_camera *camera, mb_error *error);
// Holds close on one place, on a clock that is the simulation's own.
mb_camera mb_camera_close_up(const mb_recording *recording, mb_bounds place, float aspect);

// Gives the same bits for as long as the camera holds still.
mb_shot mb_camera_shot(const mb_camera *camera, double film_time);
// Sets the frame's rays, given its width and height.
void mb_aim_frame(Frame *frame, mb_shot shot);
