// What an open recording holds.
#pragma once

#include "recording/container.h"
#include "recording/hits.h"
#include "recording/layout.h"
#include "recording/track.h"

struct mb_recording {
    mb_cast cast;
    int last_step;
    mb_container trajectory, kinematics; // the tracks point into these
    mb_track *tracks[MB_TRACK_KINDS];
    float *drive_quanta;
    mb_hit_list hits;
    mb_rub_list rubs;
};
