// Whether the art lies: how far marbles are drawn inside front faces, on races that it never saw.
#pragma once

#include "derby/art/art.h"
#include "derby/art/bake/survey.h"

// Counts of marble-frames. A frame is every second step.
typedef struct {
    int64_t frames;
    int64_t over_005, over_014, covered; // the last has the marble's centre inside a face
} mb_overlaps;

typedef struct {
    int segment; // in the library
    mb_overlaps overlaps;
    // The deepest overlap, and where to see it.
    float deepest;
    mb_race_setup race;
    int step;
    mb_xy at; // in the module
} mb_culprit;

enum {
    MB_MAX_CULPRITS = 10
};

typedef struct {
    mb_overlaps overlaps;
    int64_t modules_over_005[MB_MAX_MODULES], modules_over_014[MB_MAX_MODULES];
    mb_culprit worst[MB_MAX_CULPRITS]; // those with the most frames over 0.05 first
    int culprits;
} mb_measure;

// It measures any seeds: keeping to unseen ones is up to the caller.
bool mb_art_measure(const mb_art *art, mb_races races, int workers, mb_progress progress,
                    mb_measure *measure, mb_error *error);

// Lengths of walls. Rails are not counted.
typedef struct {
    double slabs, plates;
    double deep; // of the slabs, where they are drawn at least 0.2 deep
} mb_wall_lengths;

mb_wall_lengths mb_measure_lengths(const mb_art *art);
