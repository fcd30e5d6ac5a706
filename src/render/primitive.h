// Turns parts and marbles into the kernel's primitives, and bounds them.
#pragma once

#include "base/array.h"
#include "base/color.h"
#include "base/part.h"
#include "render/buffers.h"

typedef MB_ARRAY(Primitive) mb_primitives;

// Where something is as the shutter opens, in the middle of the exposure, and as it closes.
typedef struct {
    mb_pose opening, middle, closing;
} mb_sweep;

// `pattern` picks the swirl of the core.
Primitive mb_marble_primitive(float radius, mb_color color, int pattern, mb_sweep sweep);
// Appends one primitive, or the straight pieces of an elbow. False when memory runs out.
bool mb_add_part_primitives(mb_primitives *list, const mb_part *part, mb_sweep sweep);

// One of the primitive's own unit axes, in world space.
vec3 mb_primitive_axis(const Primitive *primitive, int axis);
// Of a box on the primitive's centre and axes that holds it in the middle of the exposure.
vec3 mb_primitive_half_sizes(const Primitive *primitive);
// The same, for the whole exposure.
vec3 mb_primitive_extent(const Primitive *primitive);
// Holds it for the whole exposure.
mb_bounds mb_primitive_bounds(const Primitive *primitive);
// The farthest that a point of it moves during the exposure, in metres.
static inline float mb_primitive_travel(const Primitive *primitive)
{
    return primitive->center.w;
}
// About the farthest that a point of it is from where it was, in metres; FAR if it has changed
// colour.
float mb_primitive_change(const Primitive *now, const Primitive *before);
