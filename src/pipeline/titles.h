// A film's title and closing caption: when each shows, and laying them over its frames.
#pragma once

#include "episode/episode.h"
#include "video/caption.h"

typedef enum {
    MB_TITLE,
    MB_CLOSING_CAPTION,
    MB_TITLE_COUNT,
} mb_title_kind;

typedef struct {
    struct {
        const char *text; // NULL for none
        mb_caption *caption;
        double from, to; // film time
    } cards[MB_TITLE_COUNT];
    int frame_width;
} mb_titles;

// The episode must outlive them. `duration` is the simulation's.
bool mb_titles_create(mb_titles *titles, const mb_episode *episode, double duration, int width,
                      int height, mb_error *error);
void mb_titles_destroy(mb_titles *titles);

float mb_title_opacity(const mb_titles *titles, mb_title_kind kind, double film_time);
void mb_titles_lay(const mb_titles *titles, double film_time, uint8_t *pixels);
