// The kernel as a compute shader. RAY_QUERY picks how its rays search the scene. RAYLESS gives the
// passes that trace none instead, which spares a driver from reading the tracer for each of them.
#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef RAY_QUERY
#extension GL_EXT_ray_query : require
#endif

#include "render/kernel/compat_glsl.h"
#include "render/vulkan/bindings.h"

layout(constant_id = 0) const int pass = 0;
layout(local_size_x_id = 1) in;
layout(push_constant) uniform batch_block { Batch batch; };

#define DECLARE_BUFFER(type, name, slot) \
    const int name##_slot = slot;        \
    layout(std430, binding = slot) restrict buffer name##_block { type name[]; };
FOR_EACH_BUFFER(DECLARE_BUFFER)
// Every lane reads the same frame, which is quickest from a uniform buffer.
layout(std140, binding = BINDING_FRAME) uniform frame_block { Frame uniform_frames[1]; };
#define frames uniform_frames
// The planes can be longer than a device binds at once.
#define FIRST_BOUND(name) (name##_slot == planes_slot ? batch.window : 0)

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

// Takes a block's next few samples, so that no dispatch lasts long.
void sample_slice(int x, int y)
{
    uint own = gl_GlobalInvocationID.x;
    Tally tally = first_tally(x, y);
    if (batch.from_look > 0) {
        if (!any_block(tallies[own].goal > 0))
            return;
        tally = tallies[own];
    }
    tally = sample_up_to(batch.to_look, tally, x, y);
    if (batch.to_look < frames[0].effort.most)
        tallies[own] = tally;
}

void main()
{
    int place = int(gl_GlobalInvocationID.x) / BLOCK_LANES / BLOCKS_IN_ITEM(pass);
    int block = int(gl_GlobalInvocationID.x) / BLOCK_LANES % BLOCKS_IN_ITEM(pass);
    if (place >= batch.count)
        return;
    int item = batch.listed != 0 ? items[batch.first + place] : batch.first + place;
#ifdef RAYLESS
    run_rayless_pass(pass, item, block);
#else
    if (pass == PASS_SAMPLE)
        sample_slice(block_x(item, block), block_y(item, block));
    else
        run_probing_pass(pass, item, block);
#endif
}
