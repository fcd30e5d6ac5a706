// Frames and a soundtrack become an MP4, through an ffmpeg child process.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    const char *path;       // written as MP4 whatever its extension, replacing what is there
    int width, height;      // both even
    const char *soundtrack; // a WAV that starts with the first frame, or NULL for no sound
    int frame_count;
    int fps;             // 0 for 30
    bool bgrx;           // pixels are blue, green, red and a spare byte, as Cairo has them
    bool quick;          // for flat art that must encode faster than it plays
    const char *comment; // may be NULL
    bool joinable;       // a part for mb_video_join, with its comment at the very end of the file
} mb_video_options;

typedef struct mb_video mb_video;

mb_video *mb_video_create(const mb_video_options *options, mb_error *error);
// `pixels` is width * height packed 8-bit sRGB triples (or `bgrx`), from the top left.
bool mb_video_write(mb_video *video, const uint8_t *pixels, mb_error *error);
// Call after the last frame. The file is whole only if this succeeds.
bool mb_video_finish(mb_video *video, mb_error *error);
// Stops an unfinished ffmpeg and waits for it; the caller removes the partial file.
void mb_video_destroy(mb_video *video);
