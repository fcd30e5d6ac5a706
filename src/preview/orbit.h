// The camera in the user's hands. It only goes where a camera key can put it.
#pragma once

#include "pipeline/production.h"

typedef struct {
    float yaw, pitch; // degrees
    float right, up;  // shares of the frame's height
    float zoom;       // doublings
} mb_nudge;

mb_shot mb_orbit(const mb_production *production, mb_shot shot, mb_nudge nudge);
// The line of episode.ini that gives a shot at a film time. Free it.
char *mb_orbit_key_line(const mb_production *production, mb_shot shot, double film_time);
