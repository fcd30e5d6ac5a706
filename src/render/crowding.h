// The short-range shading between marbles and their surroundings, for draft quality.
#pragma once

#include "render/primitive.h"

// Dims each marble by its neighbours, and finds where it shows on a part. False when memory runs
// out.
bool mb_shade_crowds(mb_primitives *list);
