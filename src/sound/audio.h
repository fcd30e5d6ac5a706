// Stereo sound in memory.
#pragma once

#include "sound/sound.h"

// Left and right, at one instant.
typedef float mb_stereo __attribute__((ext_vector_type(2)));

typedef struct {
    mb_stereo *samples;
    int count;
} mb_audio;
