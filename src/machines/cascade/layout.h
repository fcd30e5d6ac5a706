// Where everything stands, derived from the lanes and rows. Lengths are metres.
//
// The machine is one upright case, one marble deep, and its works repeat in bays across it.
// A marble's way down: hopper, doors, plates and pegs, bin.
#pragma once

#include "base/vec.h"

#define MB_CASCADE_RADIUS 0.05f
#define MB_CASCADE_DIAMETER (2 * MB_CASCADE_RADIUS)
// Marbles wedge lightly between the glass and the back, which so carry most of a tall heap.
#define MB_CASCADE_HALF_DEPTH 0.062f
#define MB_CASCADE_JITTER 0.0001f
#define MB_PEG_RADIUS 0.035f // under a marble's, so a peg set in a wall is no ledge to rest on

typedef struct {
    int lanes, rows, bays;
    float half_width, bay_width;
    float picture_height; // as the heap is expected to stand; the floor sinks by as much, to y = 0
    float mouth;          // y of the top of the bin
    float hinges;         // y of the doors under the hopper
    float top;
} mb_cascade_layout;

mb_cascade_layout mb_make_cascade_layout(int lanes, int rows);
// A point `across` bays from the left wall and `down` bays' widths under the hinges.
mb_vec3 mb_bay_point(const mb_cascade_layout *layout, float across, float down);
// Where a marble starts: a lattice in the hopper, filled from the bottom.
mb_vec3 mb_hopper_point(const mb_cascade_layout *layout, int marble);
