// Picks the largest size at which pictures come quickly enough to play.
#pragma once

enum {
    MB_LIVE_FPS = 30
};

typedef struct {
    int width, height; // pixels
} mb_size;

// A zeroed one starts small.
typedef struct {
    int step;    // from the first size; each has 1.4 times the pixels of the one before
    int count;   // of the pictures at this step
    double load; // how long the last few took, as a share of the time that each may take
} mb_governor;

// Has the shape of `full`, and is no larger.
mb_size mb_governor_size(const mb_governor *governor, mb_size full);
// Takes in how long a picture at that size took.
void mb_governor_learn(mb_governor *governor, mb_size full, double seconds);
