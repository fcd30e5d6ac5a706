// A run of frames as PNGs or as a video. Only what is not yet on the disk is drawn.
#pragma once

#include "pipeline/film.h"
#include "pipeline/frame_loop.h"

typedef struct {
    const mb_production *production;
    const mb_film_options *options;
    mb_staging *staging;
    mb_run run;
    mb_film_result *result; // which comes with the frames to write
} mb_sequence;

bool mb_write_frames(const mb_sequence *sequence, mb_error *error);
bool mb_write_video(const mb_sequence *sequence, mb_error *error);

// What the two share.

// The parts that are this run's to draw or check, an array of mb_film_part.
GArray *mb_sequence_parts(const mb_sequence *sequence);
// Whether a file that has the right mark can be used as it is.
bool mb_sequence_keeps(const mb_sequence *sequence, const char *path);
// Fails a join for want of a part. `found` is a file in its place, or NULL.
bool mb_fail_to_join(const mb_sequence *sequence, const mb_film_part *part, const char *found,
                     mb_error *error);
// `frames` is as for mb_frame_loop.
bool mb_sequence_draw(const mb_sequence *sequence, const GArray *frames, mb_frame_sink sink,
                      mb_error *error);
