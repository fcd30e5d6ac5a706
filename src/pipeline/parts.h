// A film is drawn in parts of a few seconds, which depend on nothing but the episode. They are what
// a stopped render keeps, what a change redoes, and what shards divide.
#pragma once

#include "pipeline/mark.h"
#include "pipeline/production.h"

enum {
    MB_PART_SECONDS = 4
};
_Static_assert(MB_PART_SECONDS % MB_RENDER_RESTART_SECONDS == 0, "a part starts where reuse does");

typedef struct {
    int first, count;
} mb_frame_range;

typedef struct {
    int number; // from 0 at the start of the whole film
    mb_frame_range frames;
    mb_mark mark;
} mb_film_part;

// An array of mb_film_part. The first and the last are cut to the frames.
GArray *mb_film_parts(const mb_production *production, mb_frame_range frames);
// Of the part that holds a frame.
mb_mark mb_part_mark(const mb_production *production, int frame);
// Of one frame as a picture, from that of its part.
mb_mark mb_frame_mark(mb_mark part, int frame);
// Of the whole soundtrack.
mb_mark mb_soundtrack_mark(const mb_production *production);
// Of the sound of some frames, with the music.
bool mb_sound_mark(const mb_production *production, mb_frame_range frames, mb_mark *mark,
                   mb_error *error);
