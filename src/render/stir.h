// Where things have moved enough to change the light that bounces around them.
#pragma once

#include "render/scene.h"

typedef struct {
    mb_primitives noted; // each as it was when it last stirred its surroundings
    bool *cells;         // a grid over the machine
    int counts[3];
    vec3 corner;
    float cell_size, radius; // m; the second is a marble's
} mb_stir;

// False when memory runs out.
bool mb_stir_create(mb_stir *stir, const mb_scene *scene);
void mb_stir_destroy(mb_stir *stir);
// Stirs everywhere, and forgets the frames before.
void mb_stir_restart(mb_stir *stir, const mb_primitives *list);
// Stirs around what has changed, and nowhere else.
void mb_stir_changes(mb_stir *stir, const mb_primitives *list);
bool mb_is_stirred(const mb_stir *stir, vec3 point);
