// Every pass of the kernel as one compute shader. Its rays try each primitive in turn.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/kernel/compat_glsl.h"
#include "render/kernel/layout.h"

#define DECLARE_BUFFER(type, name, slot) \
    layout(std430, binding = slot) buffer name##_block { type name[]; };
FOR_EACH_BUFFER(DECLARE_BUFFER)
layout(std430, binding = 14) readonly buffer items_block { int items[]; };

#include "render/kernel/shapes.h"

Hit closest_hit(Ray ray, bool wanted)
{
    Hit hit = Hit(FAR, NOTHING);
    for (int i = 0; wanted && i < primitives.length(); i++) {
        float distance = primitives[i].finish != FINISH_GLASS ? intersect(i, ray) : FAR;
        if (distance < hit.distance)
            hit = Hit(distance, i);
    }
    return hit;
}

bool any_hit(Ray ray, bool wanted)
{
    return closest_hit(ray, wanted).primitive != NOTHING;
}

#include "render/kernel/passes.h"

layout(local_size_x = 64) in;
layout(constant_id = 0) const int pass = 0;

void main()
{
    uint invocation = gl_WorkGroupID.x * 64U + gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
    int block = int(invocation / 8U), blocks = blocks_in_item(pass);
    if (block / blocks < items.length())
        run_pass(pass, items[block / blocks], block % blocks);
}
