// Frames and a soundtrack become an MP4, through an ffmpeg child process.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    const char *path;       // written as MP4 whatever its extension, replacing what is there
    int width, height;      // both even
    const char *soundtrack; // a WAV of the whole film, or NULL for no sound
    // The range of the film that will be written, in frames (base/timeline.h). It picks the same
    // range of the soundtrack.
    int first_frame, frame_count;
} mb_video_options;

typedef struct mb_video mb_video;

mb_video *mb_video_create(const mb_video_options *options, mb_error *error);
// `pixels` is width * height packed 8-bit sRGB triples, from the top left.
bool mb_video_write(mb_video *video, const uint8_t *pixels, mb_error *error);
// Call after the last frame. The file is whole only if this succeeds.
bool mb_video_finish(mb_video *video, mb_error *error);
// Stops an unfinished ffmpeg and waits for it; the caller removes the partial file.
void mb_video_destroy(mb_video *video);
