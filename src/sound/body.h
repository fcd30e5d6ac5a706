// A thing that rings: one resonator for each mode and ear. Resonators are linear, so any number of
// strikes ring in one body for the price of one.
#pragma once

#include "base/random.h"
#include "sound/audio.h"
#include "sound/voice.h"

// Left and right for each mode in turn.
typedef float mb_modes __attribute__((ext_vector_type(2 * MB_MODES), aligned(16)));

typedef struct {
    mb_modes now, before;        // the last two samples
    mb_modes feedback, friction; // next = feedback * now - friction * before
    float frequencies[MB_MODES]; // Hz
    float kicks[MB_MODES];       // what starts each mode at the voice's level
    int next_sample;             // the first that has not been added to the audio
    bool ringing;
} mb_body;

// `tuning` scales the voice's pitch.
void mb_body_init(mb_body *body, const mb_voice *voice, float tuning, mb_random *random);
// Adds its ringing to the audio, from where it left off to just before `sample`.
void mb_body_ring(mb_body *body, mb_audio audio, int sample);
// Modes above `cutoff` (Hz) are barely excited.
void mb_body_strike(mb_body *body, mb_stereo gain, float cutoff, mb_random *random);
