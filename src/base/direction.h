// How a bake is filmed: the clock and the camera's keys.
#pragma once

#include <stdbool.h>

#include "base/clock.h"

enum {
    MB_MAX_CAMERA_KEYS = 100,
    MB_MAX_FILM_TIME = 86400, // s
};

typedef struct {
    double time; // s of film time, or after the end of the simulation if `from_end`
    bool from_end;
    bool cut; // jump here, having held the key before
    char landmark[32];
    float zoom;       // 1 fits the landmark
    float yaw, pitch; // degrees; positive puts the eye to the right and above
} mb_camera_key;

typedef struct {
    mb_clock clock;
    int key_count; // 0 for the automatic camera
    mb_camera_key keys[MB_MAX_CAMERA_KEYS];
} mb_direction;
