// The soundtrack: a list of hits becomes a WAV file. It knows no machine.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/material.h"
#include "base/progress.h"

enum {
    MB_SOUND_RATE = 48000 // samples a second
};

typedef struct {
    const mb_hit *hits; // in order of time
    size_t hit_count;
    double duration; // simulated seconds
    // The x that is heard furthest left and furthest right, m. If they are equal, as when zeroed,
    // the outermost hits set them.
    float left, right;
    mb_progress progress;
} mb_sound_options;

// Writes a stereo WAV, whatever the path's extension, that is exactly as long as the whole film and
// runs on its clock (base/timeline.h). The same options give the same bytes.
bool mb_sound_write(const mb_sound_options *options, const char *path, mb_error *error);
