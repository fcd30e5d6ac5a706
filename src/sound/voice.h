// How each material sounds.
#pragma once

#include "base/material.h"

enum {
    MB_MODES = 8
};

typedef struct {
    float pitch;            // of the lowest mode, Hz
    float ratios[MB_MODES]; // of each mode to the lowest
    float decay;            // the time constant of the lowest mode, s
    float damping;          // a mode dies sooner by its ratio to this power
    float level;            // amplitude for a hit at 1 m/s
    float contact_time;     // its share of a contact at 1 m/s, s; a long contact sounds dull
} mb_voice;

extern const mb_voice mb_voices[MB_MATERIAL_COUNT];

// The same material with a marble bearing on it: lower, and so damped that it rumbles.
mb_voice mb_rolling_voice(mb_material material);
