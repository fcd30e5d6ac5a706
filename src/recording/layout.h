// The tracks of a recording, in the order of the files, and the size of their quanta.
#pragma once

#include "recording/recording.h"

enum {
    MB_QUANTA_PER_DIAMETER = 256,
    MB_QUANTA_PER_QUATERNION = 256,
};

#define MB_MAX_DRIVE_QUANTUM 0.125f

static inline int mb_track_count(const mb_cast *cast, mb_track_kind kind)
{
    return kind == MB_LEDS     ? cast->led_count
           : kind == MB_DRIVES ? cast->drive_count
                               : cast->marble_count;
}

static inline int mb_track_dimensions(mb_track_kind kind)
{
    return kind == MB_ROTATIONS ? 4 : kind == MB_DRIVES ? 1 : 3;
}

// In metres.
static inline float mb_position_quantum(const mb_cast *cast)
{
    return 2 * cast->marble_radius / MB_QUANTA_PER_DIAMETER;
}
