// The standings of a video. No row ever moves, so none can cross another: one whose person changes
// fades out, and in again with the new name. Times are seconds of the video.
#pragma once

#include "derby/art/show.h"

enum {
    MB_STANDINGS_ROWS = 6
};

typedef struct {
    int person;
    bool finished;
    float opacity;
} mb_standing;

// Start it zeroed.
typedef struct {
    int count;
    mb_standing leaving[MB_STANDINGS_ROWS], coming[MB_STANDINGS_ROWS];
    double listed_time;
} mb_standings;

void mb_standings_update(mb_standings *standings, const mb_show *show, double time);
mb_standing mb_standings_row(const mb_standings *standings, int row, double time);
