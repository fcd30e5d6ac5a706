#include "sound/body.h"

#include <complex.h>

void mb_body_init(mb_body *body, mb_voice voice, float tuning, mb_random *random)
{
    for (int mode = 0; mode < MB_MODES; mode++) {
        float ratio = voice.ratios[mode];
        // No two parts are cut alike, and bodies whose modes coincided would drone.
        float frequency = voice.pitch * tuning * ratio * mb_random_between(random, 0.99f, 1.01f);
        double fading = powf(ratio, voice.damping) / voice.decay;
        double complex turn = cexp((2 * MB_PI * frequency * I - fading) / MB_SOUND_RATE), wave = 1;
        for (int i = 0; i < MB_BLOCK; i++, wave *= turn) {
            body->sines[mode][i] = (float)cimag(wave);
            body->cosines[mode][i] = (float)creal(wave);
        }
        for (int lane = mode; lane < 2 * MB_MODES; lane += MB_MODES) {
            body->turn_real[lane] = (float)creal(wave);
            body->turn_imaginary[lane] = (float)cimag(wave);
        }
        body->frequencies[mode] = frequency;
        body->levels[mode] = voice.level / sqrtf(ratio);
    }
}
