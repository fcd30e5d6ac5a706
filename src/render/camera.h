// The film's camera: the result, a walk down the machine's landmarks, the whole machine, the
// result.
#pragma once

#include "recording/recording.h"
#include "render/buffers.h"

typedef struct {
    vec3 target;
    float height;     // of the frame at the target, m
    float yaw, pitch; // radians; positive puts the eye to the right and above
} mb_shot;

enum {
    MB_CAMERA_MAX_STOPS = 13, // of the walk; later landmarks are left out
    MB_CAMERA_MAX_KEYS = MB_CAMERA_MAX_STOPS + 3,
};

typedef struct {
    mb_shot shots[MB_CAMERA_MAX_KEYS];
    double times[MB_CAMERA_MAX_KEYS]; // on the film's clock, rising
    int count;
} mb_camera;

// `aspect` is the frame's width over its height.
mb_camera mb_camera_plan(const mb_recording *recording, mb_bounds machine, float aspect);
// Gives the same bits for as long as the camera holds still.
mb_shot mb_camera_shot(const mb_camera *camera, double film_time);
// Sets the frame's rays, given its width and height.
void mb_aim_frame(Frame *frame, mb_shot shot);
