// Which side of a wall is solid: the one that marbles do not touch.
#pragma once

#include "derby/art/walls.h"

// Of a segment, on its left and on its right.
typedef struct {
    int64_t counts[2];
} mb_contacts;

// `contacts` has one for each segment of the library. Sets each wall's side.
void mb_choose_sides(mb_walls *walls, const mb_contacts *contacts);
