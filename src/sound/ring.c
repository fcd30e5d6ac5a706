// The inner loop of the synthesis. Compiled for each instruction set.
#include "sound/body.h"

// Rounds away what is far too faint to hear, before it decays into slow subnormal numbers.
#define flush(modes) (((modes) + 1e-9f) - 1e-9f)

static const float faintest = 1e-8f;

void MB_ISA_NAME(mb_ring)(const mb_body *body, mb_ringing *state, mb_bar *bar)
{
    // Stored first, so that the loop below can load each as a scalar.
    mb_stereo_modes reals[MB_BAR_BLOCKS], imaginaries[MB_BAR_BLOCKS];
    mb_stereo_modes real = state->real, imaginary = state->imaginary;
    for (int block = 0; block < MB_BAR_BLOCKS; block++) {
        // A kick is a change of velocity, not of position: the mode starts as a sine.
        reals[block] = real + state->kicks[block];
        imaginaries[block] = imaginary;
        state->kicks[block] = 0;
        real = flush(reals[block] * body->turn_real - imaginary * body->turn_imaginary);
        imaginary = flush(reals[block] * body->turn_imaginary + imaginary * body->turn_real);
    }
    for (int block = 0; block < MB_BAR_BLOCKS; block++) {
        const float *sine = (const float *)&reals[block];
        const float *cosine = (const float *)&imaginaries[block];
        mb_block left = bar->left[block], right = bar->right[block];
        for (int mode = 0; mode < MB_MODES; mode++) {
            left += body->sines[mode] * sine[mode] + body->cosines[mode] * cosine[mode];
            right += body->sines[mode] * sine[MB_MODES + mode] +
                     body->cosines[mode] * cosine[MB_MODES + mode];
        }
        bar->left[block] = left;
        bar->right[block] = right;
    }
    state->real = real;
    state->imaginary = imaginary;
    state->ringing =
        __builtin_reduce_max(real * real + imaginary * imaginary) > faintest * faintest;
}
