// The race video's clock and its frames, apart from sound and encoding.
#pragma once

#include "derby/art/show.h"
#include "derby/paint/painter.h"
#include "derby/paint/race_video.h"
#include "derby/paint/standings.h"

enum {
    MB_MAX_RESULTS = 10, // people shown after the race
};

#define MB_COUNTDOWN 2.1 // s

typedef struct {
    int marble;
    double time; // s
} mb_finisher;

typedef struct {
    mb_race_video_options options; // with the defaults filled in
    mb_show *show;
    mb_painter *painter;
    mb_screen screen;
    float unit; // pixels for each pixel of a 1080 by 1920 frame

    mb_finisher results[MB_MAX_RESULTS];
    int result_count;
    char *footnote;
    double result_time; // s of the race at which the result appears

    int frame;                   // the present one
    int won_frame, result_frame; // at which each happened, or 0 until then
    mb_standings standings;
    GPtrArray *texts; // the names, then the texts of the present frame
} mb_broadcast;

// It runs the race once to learn the result, and starts at frame 0.
mb_broadcast *mb_broadcast_create(const mb_race_video_options *options, mb_error *error);
void mb_broadcast_destroy(mb_broadcast *broadcast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_broadcast, mb_broadcast_destroy)

// The time of the present frame in the video.
static inline double mb_broadcast_seconds(const mb_broadcast *broadcast)
{
    return (double)broadcast->frame / broadcast->options.fps;
}

// Moves the race and the camera to the next frame. False after the last.
bool mb_broadcast_advance(mb_broadcast *broadcast);
bool mb_broadcast_paint(mb_broadcast *broadcast, cairo_t *cairo, mb_error *error);

// Adds the standings, the countdown, the winner's banner and the result to the show's display.
void mb_display_captions(mb_broadcast *broadcast);
// The pixels at the top that the standings cover.
float mb_standings_height(float unit);
