#pragma once

#include <glib.h>

#include "base/clock.h"
#include "sound/sound.h"

static inline mb_hit hit_on(mb_material material, double time, float speed, float x)
{
    return (mb_hit){MB_VEC3(x, 0, 0), time, speed, {MB_MARBLE, material}};
}

// Mostly soft, on every material. Free them with g_free.
static inline mb_hit *random_hits(int count, double duration)
{
    mb_random random = {7};
    mb_hit *hits = g_new(mb_hit, count);
    for (int i = 0; i < count; i++) {
        float speed = MB_HIT_SPEED / mb_random_between(&random, 0.03f, 1);
        float x = mb_random_between(&random, -2, 2);
        hits[i] = hit_on((mb_material)(i % MB_MATERIAL_COUNT), duration * i / count, speed, x);
    }
    return hits;
}

// As a film on the usual clock.
static inline mb_sound_options options_for(const mb_hit *hits, int count, double duration)
{
    return (mb_sound_options){.hits = hits,
                              .hit_count = (size_t)count,
                              .start = MB_USUAL_CLOCK.flash,
                              .length = mb_clock_length(MB_USUAL_CLOCK, duration)};
}
