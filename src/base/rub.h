// Rolling and sliding, which the solver measures, the recording keeps and the soundtrack voices.
#pragma once

#include "base/array.h"
#include "base/material.h"
#include "base/random.h"

enum {
    MB_RUB_RATE = 24 // times a second that rubs are measured; no multiple of a vibrator's rate
};

// Slower contacts are not rubs, in m/s.
#define MB_RUB_SPEED 0.1f

// Marbles that are rolling or sliding on one material, at one place.
typedef struct {
    mb_vec3 position;
    double time;
    float speed; // at which the contacts travel over the surfaces, m/s
    float load;  // of all of them together, in marble weights
    mb_material material;
} mb_rub;

typedef MB_ARRAY(mb_rub) mb_rub_list;

// The same for all the places in one cell of a grid.
static inline uint64_t mb_hash_place(mb_vec3 position, float cell_size)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = hash * 0x9e3779b97f4a7c15U + (uint64_t)llrintf(position[axis] / cell_size);
    return mb_mix(hash);
}
