// The soundtrack: what touched what becomes a WAV file. It knows no machine.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/progress.h"
#include "base/rub.h"

enum {
    MB_SOUND_RATE = 48000 // samples a second
};

typedef struct {
    mb_vec3 position;
    mb_vec3 right; // a unit vector toward the right ear
} mb_listener;

// Only the hits and the length are needed. Each list is in order of time, and what falls outside
// the audio is left out.
typedef struct {
    const mb_hit *hits;
    const mb_hit *knocks; // of motors: they keep strict time, and no crowd damps them
    const mb_rub *rubs;
    size_t hit_count, knock_count, rub_count;
    double length; // of the audio, s
    double start;  // the time in the audio at which the lists' time is 0, s

    // Where the listener is at a time of the audio. Threads call it at once.
    mb_listener (*listen)(const void *context, double time);
    const void *context;
    // With no listener, all is equally near, and these are the x that are heard furthest left and
    // right, m. If they are equal, as when zeroed, the outermost hits set them.
    float left, right;

    const char *comment; // goes at the very end of the file; may be NULL
    int workers;         // 0 for every core; the result does not depend on it
    mb_progress progress;
} mb_sound_options;

// Writes a stereo WAV, whatever the path's extension. The same options give the same bytes.
bool mb_sound_write(const mb_sound_options *options, const char *path, mb_error *error);
