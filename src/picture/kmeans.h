// Finds the centres that lie closest to a cloud of points.
#pragma once

#include "base/color.h"

// Fills `wanted` centres, at most MB_MAX_COLORS. The same points give the same centres.
void mb_kmeans(const mb_vec3 *points, int count, int wanted, mb_vec3 *centres);
// The first of the nearest.
int mb_nearest(const mb_vec3 *centres, int count, mb_vec3 point);
