// Parts of a film and its sound become one MP4, or come out of it, without being encoded again.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name; // of a joinable video; only letters, digits, dots and dashes
    double seconds;
} mb_video_part;

typedef struct {
    const char *folder; // that holds the parts and the sound
    const mb_video_part *parts;
    int part_count;
    const char *sound; // the name of a file from mb_audio_encode
    const char *path, *comment;
} mb_join_options;

bool mb_video_join(const mb_join_options *options, mb_error *error);

#define MB_VIDEO_PIECE "%d.mp4"
// Writes the parts of a joined film, whose lengths are in frames, into a folder. They are named by
// MB_VIDEO_PIECE, from 0, and can be joined again.
bool mb_video_split(const char *path, const int *lengths, int count, const char *folder,
                    mb_error *error);
