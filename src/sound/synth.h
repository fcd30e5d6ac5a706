// Modal synthesis: each hit strikes a body of each of its two materials.
#pragma once

#include "sound/audio.h"

// Adds the hits to the audio, which holds the whole film.
bool mb_synthesize(const mb_sound_options *options, mb_audio audio, mb_error *error);
