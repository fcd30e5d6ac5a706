// Modal synthesis of hits, knocks and rubs.
#pragma once

#include "sound/audio.h"

// Adds them to the audio. There is at least one worker.
bool mb_synthesize(const mb_sound_options *options, mb_audio audio, mb_error *error);
