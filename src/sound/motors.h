// What a machine's motors sound like, from their recorded motion. One that stands or stalls is
// silent.
#pragma once

#include "recording/recording.h"

typedef MB_ARRAY(mb_hit) mb_knocks;

// Fills an empty list, in order of time.
bool mb_find_knocks(const mb_recording *recording, mb_knocks *knocks, mb_error *error);
