// What things are made of. The solver, the renderer and the soundtrack each interpret this list.
#pragma once

#include "base/vec.h"

// Recordings store these numbers: add to the end.
typedef enum {
    MB_MARBLE,
    MB_GLASS,
    MB_BRASS,
    MB_COPPER,
    MB_STEEL,
    MB_WALNUT,
    MB_RUBBER,
    MB_LED,
    MB_MATERIAL_COUNT,
} mb_material;

const char *mb_material_name(mb_material material);

// Slower collisions are not hits, in m/s.
#define MB_HIT_SPEED 0.2f

typedef struct {
    mb_vec3 position;
    double time;
    float speed; // of approach along the normal, m/s
    mb_material materials[2];
} mb_hit;
