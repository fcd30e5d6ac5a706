// Every pass of the kernel as one compute shader. Its rays try each primitive in turn.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/kernel/compat_glsl.h"
#include "render/kernel/layout.h"

#define DECLARE_BUFFER(type, name, slot) \
    layout(std430, binding = slot) buffer name##_block { type name[]; };
FOR_EACH_BUFFER(DECLARE_BUFFER)

#include "render/kernel/shapes.h"

Hit nearest_hit(Ray ray, bool with_glass)
{
    Hit hit = Hit(FAR, NOTHING);
    for (int i = 0; i < primitives.length(); i++) {
        float distance = with_glass || primitives[i].finish != FINISH_GLASS ? intersect(i, ray) : FAR;
        if (distance < hit.distance)
            hit = Hit(distance, i);
    }
    return hit;
}

Hit closest_hit(Ray ray)
{
    return nearest_hit(ray, true);
}

bool any_hit(Ray ray, float reach)
{
    return nearest_hit(ray, false).distance < reach;
}

#include "render/kernel/draft.h"
#include "render/kernel/reference.h"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;
layout(constant_id = 0) const int pass = 0;

void main()
{
    ivec3 at = ivec3(gl_GlobalInvocationID);
    ivec2 size = pass < 2 ? ivec2(charts[at.z].width, charts[at.z].height)
                          : ivec2(frames[0].width, frames[0].height);
    if (any(greaterThanEqual(at.xy, size)))
        return;
    if (pass == 0)
        trace_texel_pass(at.z, at.x, at.y);
    else if (pass == 1)
        smooth_texel_pass(at.z, at.x, at.y);
    else if (pass == 2)
        draft_probe_pass(at.x, at.y);
    else if (pass == 3)
        draft_refine_pass(at.x, at.y);
    else
        reference_pass(at.x, at.y);
}
