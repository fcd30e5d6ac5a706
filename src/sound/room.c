// All-pass filters smear each click, and a feedback delay network makes it echo.
#include "sound/room.h"

#include <stdlib.h>

enum {
    DIFFUSERS = 4,
    LINES = 8,
    RING = 2048, // samples, more than the longest delay
};

// In samples, and prime so that echoes do not pile up.
static const int diffuser_delays[DIFFUSERS] = {59, 113, 197, 307};
static const int line_delays[LINES] = {523, 661, 809, 971, 1151, 1361, 1583, 1823};
static const float diffusion = 0.62f;
static const float reverberation_time = 0.45f; // s, to fall by 60 dB
static const float brightness = 0.72f;         // 1 would be walls that absorb no treble
static const float wet = 0.11f;

typedef float lines __attribute__((ext_vector_type(LINES), aligned(16)));

typedef struct {
    mb_stereo diffusers[RING][DIFFUSERS];
    lines echoes[RING];
} room;

// Rounds away what would otherwise decay into slow subnormal numbers.
#define flush(value) (((value) + 1e-12f) - 1e-12f)

static mb_stereo diffuse(room *memory, unsigned now, mb_stereo sound)
{
    for (int i = 0; i < DIFFUSERS; i++) {
        mb_stereo delayed = memory->diffusers[(now - diffuser_delays[i]) % RING][i];
        mb_stereo stored = flush(sound + diffusion * delayed);
        memory->diffusers[now % RING][i] = stored;
        sound = delayed - diffusion * stored;
    }
    return sound;
}

bool mb_add_room(mb_audio audio, mb_error *error)
{
    room *memory = calloc(1, sizeof *memory);
    if (!memory)
        return mb_out_of_memory(error);
    lines losses = 0;
    for (int i = 0; i < LINES; i++)
        losses[i] = powf(1e-3f, line_delays[i] / (reverberation_time * MB_SOUND_RATE));
    losses /= sqrtf(LINES); // which is the gain of the mixing below

    lines heard = 0;
    for (unsigned now = 0; now < (unsigned)audio.count; now++) {
        lines arriving = 0;
        for (int i = 0; i < LINES; i++)
            arriving[i] = memory->echoes[(now - line_delays[i]) % RING][i];
        heard = flush(heard + brightness * (arriving - heard));
        // A Hadamard transform, so that every line feeds every other.
        lines mixed = heard * losses;
        for (int stage = 0; stage < 3; stage++) {
            lines last = mixed;
            mixed.lo = last.even + last.odd;
            mixed.hi = last.even - last.odd;
        }
        memory->echoes[now % RING] = mixed + diffuse(memory, now, audio.samples[now]).xyxyxyxy;
        __auto_type pairs = heard.lo - heard.hi;
        audio.samples[now] += wet * (pairs.lo + pairs.hi);
    }
    free(memory);
    return true;
}
