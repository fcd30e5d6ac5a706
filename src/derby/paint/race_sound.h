// The race video's sound: the kernel's own touches, where the camera sees them.
#pragma once

#include "derby/paint/broadcast.h"

// Plays the broadcast to its end and writes a WAV that is exactly as long.
bool mb_race_sound_write(mb_broadcast *broadcast, const char *path, mb_error *error);
