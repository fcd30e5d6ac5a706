// The reverberation of a small room.
#pragma once

#include "sound/audio.h"

bool mb_add_room(mb_audio audio, mb_error *error);
