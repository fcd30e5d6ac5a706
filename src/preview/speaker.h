// Plays a film's sound, with its music, in step with the player. It is made on another thread.
#pragma once

#include "preview/player.h"

typedef struct mb_speaker mb_speaker;

// Fails if there is no sound device.
mb_speaker *mb_speaker_create(mb_error *error);
// Waits for a sound that is being made.
void mb_speaker_destroy(mb_speaker *speaker);
// False once for each sound that could not be made; the film is then silent.
bool mb_speaker_follow(mb_speaker *speaker, const mb_player *player, mb_error *error);
// Whether a sound is being made. Accepts NULL.
bool mb_speaker_busy(const mb_speaker *speaker);
