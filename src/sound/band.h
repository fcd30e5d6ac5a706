// The bodies that make a soundtrack, and the band that plays a stretch of it on them.
#pragma once

#include "sound/audio.h"
#include "sound/body.h"

enum {
    // Of each material, the struck ones first.
    MB_STRUCK_BODIES = 6,
    MB_ROLLED_BODIES = 3,
    MB_BODIES = MB_STRUCK_BODIES + MB_ROLLED_BODIES,
    MB_CROWD_CELLS = 1 << 12,
};

typedef struct {
    mb_body bodies[MB_MATERIAL_COUNT][MB_BODIES];
    mb_sound_options options; // with `left` and `right` filled in
} mb_score;

typedef struct {
    float energy; // of recent hits, as squared speed
    int sample;   // of the last
} mb_crowd;

typedef struct {
    mb_ringing states[MB_MATERIAL_COUNT][MB_BODIES];
    mb_stereo_modes rumble[MB_MATERIAL_COUNT][MB_ROLLED_BODIES]; // amplitudes as the bar begins
    mb_crowd crowds[MB_CROWD_CELLS];                             // by a hash of the place
    mb_crowd everyone;
    const mb_score *score;
    mb_listener listener; // in this bar
    mb_random random;
    int first_sample; // of this bar
} mb_band;

// Each kicks the bodies with what happens in this bar.
void mb_play_hits(mb_band *band);
void mb_play_knocks(mb_band *band);
void mb_play_rubs(mb_band *band);

// On the clock of the lists.
static inline double mb_band_time(const mb_band *band, int samples_into_bar)
{
    return (double)(band->first_sample + samples_into_bar) / MB_SOUND_RATE -
           band->score->options.start;
}

// The gain with which each ear hears a place.
mb_stereo mb_hear(const mb_band *band, mb_vec3 place);

// The first of a list of hits or rubs that is at or after a time.
#define mb_first_from(list, count, from) \
    ((count) ? mb_first_time_from(&(list)->time, sizeof *(list), count, from) : 0)
size_t mb_first_time_from(const double *times, size_t stride, size_t count, double from);
