// A thing that rings: one decaying phasor for each mode and ear. They are linear, so any number of
// strikes ring in one body for the price of one. Strikes land at the start of a block, and a whole
// block is then a sum of tabulated waves.
#pragma once

#include "base/isa.h"
#include "base/random.h"
#include "sound/sound.h"
#include "sound/voice.h"

enum {
    MB_BLOCK = 32,      // samples
    MB_BAR_BLOCKS = 64, // sound is made a bar at a time
    MB_BAR = MB_BAR_BLOCKS * MB_BLOCK,
};

typedef float mb_modes __attribute__((ext_vector_type(MB_MODES), aligned(16)));
// Every mode for the left ear, then for the right.
typedef float mb_stereo_modes __attribute__((ext_vector_type(2 * MB_MODES), aligned(16)));
typedef float mb_block __attribute__((ext_vector_type(MB_BLOCK), aligned(16)));

typedef struct {
    mb_block sines[MB_MODES], cosines[MB_MODES]; // decaying
    mb_stereo_modes turn_real, turn_imaginary;   // what a block does to each phasor
    mb_modes frequencies;                        // Hz
    mb_modes levels;
} mb_body;

// A zeroed one is at rest.
typedef struct {
    mb_stereo_modes kicks[MB_BAR_BLOCKS]; // in this bar
    mb_stereo_modes real, imaginary;
    bool ringing;
} mb_ringing;

typedef struct {
    mb_block left[MB_BAR_BLOCKS], right[MB_BAR_BLOCKS];
} mb_bar;

// `tuning` scales the voice's pitch.
void mb_body_init(mb_body *body, mb_voice voice, float tuning, mb_random *random);

// Adds a bar of its sound, and uses up the kicks.
typedef void mb_ring_function(const mb_body *body, mb_ringing *state, mb_bar *bar);
mb_ring_function MB_ISA_VARIANTS(mb_ring);

// How far a blow excites each mode. Those above `cutoff` (Hz) barely answer.
static inline mb_modes mb_body_response(const mb_body *body, float cutoff)
{
    mb_modes above = body->frequencies * (1 / cutoff);
    return body->levels / (1 + above * above);
}

// From -1 to 1, for each mode.
static inline mb_modes mb_random_modes(mb_random *random)
{
    typedef int8_t bytes __attribute__((ext_vector_type(MB_MODES)));
    return (__builtin_convertvector((bytes)mb_random_bits(random), mb_modes) + 0.5f) * (1 / 128.0f);
}

static inline void mb_add_to_ears(mb_stereo_modes *sum, mb_modes left, mb_modes right)
{
    sum->lo += left;
    sum->hi += right;
}
