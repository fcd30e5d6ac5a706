// Works out which tiles of a still camera's frame need to be sampled again.
#pragma once

#include "render/primitive.h"

typedef struct {
    int *items;
    int count;
} mb_tile_set;

typedef struct {
    mb_tile_set stale;   // to sample
    mb_tile_set around;  // those and their neighbours, to filter
    float *debts;        // by tile: the change that it has not shown, steps of sRGB
    bool *is_stale;      // by tile
    mb_primitives drawn; // each as it was when its tiles were last marked
} mb_redraw;

// False when memory runs out. Every frame must have the size of the first.
bool mb_redraw_create(mb_redraw *redraw, const Frame *frame, int primitive_count);
void mb_redraw_destroy(mb_redraw *redraw);
// Picks every tile, and forgets the frames before.
void mb_redraw_all(mb_redraw *redraw, const Frame *frame, const mb_primitives *list);
// Picks the tiles under what has moved, and those near which the sentinels saw `changes`.
void mb_redraw_changes(mb_redraw *redraw, const Frame *frame, const mb_primitives *list,
                       const float *changes);
