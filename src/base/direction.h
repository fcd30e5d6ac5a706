// How a bake is filmed: the clock and the camera's keys.
#pragma once

#include <stdbool.h>

#include "base/clock.h"

enum {
    MB_MAX_CAMERA_KEYS = 100,
    MB_MAX_FILM_TIME = 86400, // s
    // The limits of a key's adjustments.
    MB_MAX_ZOOM = 10,
    MB_MAX_YAW = 60,
    MB_MIN_PITCH = -30,
    MB_MAX_PITCH = 60,
    MB_MAX_SHIFT = 1000,
};
#define MB_MIN_ZOOM 0.5f

typedef struct {
    double time; // s of film time, or after the end of the simulation if `from_end`
    bool from_end;
    bool cut; // jump here, having held the key before
    char landmark[32];
    float zoom;       // 1 fits the landmark
    float yaw, pitch; // degrees; positive puts the eye to the right and above
    float shift[3];   // of what it looks at: marble widths right, up and toward the viewer
} mb_camera_key;

typedef struct {
    mb_clock clock;
    int key_count; // 0 for the automatic camera
    mb_camera_key keys[MB_MAX_CAMERA_KEYS];
} mb_direction;
