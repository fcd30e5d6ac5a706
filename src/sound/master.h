// Brings any mix to the same loudness, under the same peak.
#pragma once

#include "sound/audio.h"

enum {
    MB_MASTER_BLOCK = 16 // samples; gains are worked out once a block
};

// The audio is a whole number of blocks. Silence stays silence.
bool mb_master(mb_audio audio, int workers, mb_progress progress, mb_error *error);
