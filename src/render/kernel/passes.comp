// The kernel as a compute shader. RAY_QUERY picks how its rays search the scene. RAYLESS gives the
// passes that trace none instead, which spares a driver from reading the tracer for each of them.
#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef RAY_QUERY
#extension GL_EXT_ray_query : require
#endif

#include "render/kernel/compat_glsl.h"
#include "render/vulkan/bindings.h"

#define DECLARE_BUFFER(type, name, slot) \
    layout(std430, binding = slot) restrict buffer name##_block { type name[]; };
FOR_EACH_BUFFER(DECLARE_BUFFER)
// Every lane reads the same frame, which is quickest from a uniform buffer.
layout(std140, binding = BINDING_FRAME) uniform frame_block { Frame uniform_frames[1]; };
#define frames uniform_frames

#include "render/kernel/shapes.h"

// A tie goes to the first primitive, so the order in which they are tried does not matter.
Hit nearer(Hit hit, int index, Ray ray)
{
    float distance = intersect(index, ray);
    return distance < hit.distance || (distance == hit.distance && index < hit.primitive)
               ? Hit(distance, index)
               : hit;
}

#ifdef RAY_QUERY
#include "render/vulkan/ray_query_search.glsl"
#else
#include "render/vulkan/bvh_search.glsl"
#endif

Hit closest_hit(Ray ray, bool wanted)
{
    return wanted ? search(ray, false) : Hit(FAR, NOTHING);
}

bool any_hit(Ray ray, bool wanted)
{
    return wanted && search(ray, true).primitive != NOTHING;
}

#include "render/kernel/passes.h"

DECLARE_BUFFER(int, items, BINDING_ITEMS)
DECLARE_BUFFER(Tally, tallies, BINDING_TALLIES)
layout(push_constant) uniform batch_block { Batch batch; };

layout(constant_id = 0) const int pass = 0;
layout(local_size_x_id = 1) in;

// Takes a block's next few samples, so that no dispatch lasts long.
void sample_slice(int invocation, int x, int y)
{
    if (batch.looks > 0 && tallies[invocation].goal == 0)
        return;
    int limit = batch.looks + SLICE_LOOKS;
    Tally tally = first_tally(x, y);
    if (batch.looks > 0)
        tally = tallies[invocation];
    tally = sample_up_to(limit, tally, x, y);
    if (limit < frames[0].effort.most)
        tallies[invocation] = tally;
}

void main()
{
    // Vulkan does not say which local invocations share a subgroup, so they are numbered by it.
    int invocation = int(gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_SubgroupID * gl_SubgroupSize +
                         gl_SubgroupInvocationID);
    int place = invocation / BLOCK_LANES / BLOCKS_IN_ITEM(pass);
    int block = invocation / BLOCK_LANES % BLOCKS_IN_ITEM(pass);
    if (place >= batch.count)
        return;
    int item = batch.listed != 0 ? items[batch.first + place] : batch.first + place;
#ifdef RAYLESS
    run_rayless_pass(pass, item, block);
#else
    if (pass == PASS_SAMPLE)
        sample_slice(invocation, block_x(item, block), block_y(item, block));
    else
        run_probing_pass(pass, item);
#endif
}
