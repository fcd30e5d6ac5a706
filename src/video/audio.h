// A film's sound as AAC: its soundtrack, and any music under it.
#pragma once

#include "base/error.h"

typedef struct {
    const char *soundtrack; // a WAV of the whole film
    double length;          // s, of the whole film
    // Anything that ffmpeg reads, or NULL. It is brought to a set loudness under the soundtrack's,
    // repeated if it is short, and faded out as the film ends.
    const char *music;
    double music_gain;   // dB, from that loudness
    double from, to;     // the film times to keep
    const char *scratch; // a folder for working files
    const char *path, *comment;
} mb_audio_options;

bool mb_audio_encode(const mb_audio_options *options, mb_error *error);
// Whether ffmpeg finds sound in the file.
bool mb_music_check(const char *music, mb_error *error);
