// The kernel's patterns at single points, for those who bake them into textures.
#pragma once

#include "base/color.h"
#include "base/part.h"
#include "render/buffers.h"

// Where the core's unit normal, in the marble's own frame, is `normal`. `pattern` is its number.
vec3 mb_core_albedo(mb_color color, int pattern, vec3 normal);
// At a point in the frame of a box, which is primitive `index`, for texels this many metres wide.
vec3 mb_wood_albedo(const mb_part *box, int index, vec3 local, float texel);
// Without the softboxes.
vec3 mb_sky_radiance(const Studio *studio, vec3 direction);
