#include "sound/body.h"

enum {
    // Faint modes are cleared this often, before they can decay to slow subnormal numbers.
    SAMPLES_PER_SWEEP = 256
};
static const float faintest = 1e-7f;

typedef int32_t mode_mask __attribute__((ext_vector_type(2 * MB_MODES)));

void mb_body_init(mb_body *body, const mb_voice *voice, float tuning, mb_random *random)
{
    *body = (mb_body){0};
    for (int mode = 0; mode < MB_MODES; mode++) {
        float ratio = voice->ratios[mode];
        // No two parts are cut alike, and bodies whose modes coincided would drone.
        float frequency = voice->pitch * tuning * ratio * mb_random_between(random, 0.99f, 1.01f);
        double angle = 2 * MB_PI * frequency / MB_SOUND_RATE;
        double radius = exp(-pow((double)ratio, voice->damping) / (voice->decay * MB_SOUND_RATE));
        body->frequencies[mode] = frequency;
        body->kicks[mode] = voice->level * (float)mb_sin(angle) / sqrtf(ratio);
        for (int lane = 2 * mode; lane < 2 * mode + 2; lane++) {
            body->feedback[lane] = (float)(2 * radius * mb_cos(angle));
            body->friction[lane] = (float)(radius * radius);
        }
    }
}

static void sweep(mb_body *body)
{
    mode_mask heard = body->now * body->now + body->before * body->before > faintest * faintest;
    body->now = (mb_modes)((mode_mask)body->now & heard);
    body->before = (mb_modes)((mode_mask)body->before & heard);
    body->ringing = __builtin_reduce_min(heard) != 0;
}

void mb_body_ring(mb_body *body, mb_audio audio, int sample)
{
    for (int i = body->next_sample; i < sample && body->ringing;) {
        int end = sample - i < SAMPLES_PER_SWEEP ? sample : i + SAMPLES_PER_SWEEP;
        mb_modes now = body->now;
        mb_modes before = body->before;
        mb_modes feedback = body->feedback;
        mb_modes friction = body->friction;
        for (; i < end; i++) {
            mb_modes next = feedback * now - friction * before;
            before = now;
            now = next;
            __auto_type pairs = (now.lo.lo + now.lo.hi) + (now.hi.lo + now.hi.hi);
            audio.samples[i] += pairs.lo + pairs.hi;
        }
        body->now = now;
        body->before = before;
        sweep(body);
    }
    body->next_sample = sample;
}

void mb_body_strike(mb_body *body, mb_stereo gain, float cutoff, mb_random *random)
{
    for (int mode = 0; mode < MB_MODES; mode++) {
        // Each strike lands at another point of the mode's shape, so no two sound the same.
        float shape = mb_random_between(random, -0.7f, 0.7f);
        shape += copysignf(0.3f, shape);
        float above = body->frequencies[mode] / cutoff;
        mb_stereo kick = gain * (body->kicks[mode] * shape / (1 + above * above));
        // A change of velocity, not of position: the mode starts as a sine.
        body->before[2 * mode] -= kick.x;
        body->before[2 * mode + 1] -= kick.y;
    }
    body->ringing = true;
}
