// Short clips, and measures of what is heard.
#pragma once

#include "scratch.h"
#include "sound/sample_hits.h"
#include "sound/synth.h"

// The audio runs this long before time 0, and after the last hit, s.
static const double lead = 0.1, tail = 1;

static inline mb_sound_options clip_of(const mb_hit *hits, int count, double duration)
{
    return (mb_sound_options){.hits = hits,
                              .hit_count = (size_t)count,
                              .start = lead,
                              .length = lead + duration + tail,
                              .workers = 1};
}

// Before the room and the compressor. Free its samples with g_free.
static inline mb_audio synthesize(mb_sound_options options)
{
    mb_audio audio = {.count = (int)lrint(options.length * MB_SOUND_RATE)};
    audio.samples = g_new0(mb_stereo, audio.count);
    mb_error error;
    assert_ok(mb_synthesize(&options, audio, &error), error);
    return audio;
}

static inline const mb_stereo *at(mb_audio audio, double time)
{
    return audio.samples + lrint((lead + time) * MB_SOUND_RATE);
}

static inline mb_stereo energy(mb_audio audio, double from, double to)
{
    mb_stereo sum = 0;
    for (const mb_stereo *sample = at(audio, from), *end = at(audio, to); sample < end; sample++)
        sum += *sample * *sample;
    return sum;
}

// The root mean square frequency, from how much the sound changes from sample to sample.
static inline double pitch(mb_audio audio, double from, double to)
{
    double change = 0;
    for (const mb_stereo *sample = at(audio, from), *end = at(audio, to); sample < end; sample++)
        change += (sample[1].x - sample->x) * (sample[1].x - sample->x);
    return sqrt(change / energy(audio, from, to).x) * MB_SOUND_RATE / (2 * MB_PI);
}
