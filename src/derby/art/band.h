// The front band of a wall: its cross-section in the plane of the board, cut to fit its joints.
#pragma once

#include "derby/art/walls.h"

// No deeper than `limit`, and clipped by the rails and by the walls that it would cross.
mb_convex mb_wall_band(const mb_walls *walls, int index, float limit);
