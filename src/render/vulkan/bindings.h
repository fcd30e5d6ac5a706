// What the host and the shader share beyond the kernel's own buffers. It is C and GLSL.
#ifndef MB_VULKAN_BINDINGS_H
#define MB_VULKAN_BINDINGS_H

#include "render/kernel/layout.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it adds a term to a sum
#define COUNT_BUFFER(type, name, slot) +1
#define BINDING_FRAME 0 // where the kernel has it, but as a uniform buffer
#define BINDING_ITEMS (0 FOR_EACH_BUFFER(COUNT_BUFFER))
#define BINDING_TALLIES (BINDING_ITEMS + 1) // by invocation: its samples so far
#define BINDING_SCENE (BINDING_ITEMS + 2)   // the BVH's branches, or the acceleration structure
#define BINDING_COUNT (BINDING_ITEMS + 3)

// At least the size of a Tally in the shader.
#define TALLY_BYTES 272

#define BLOCK_LANES (BLOCK_WIDTH * BLOCK_HEIGHT)
// A workgroup does one item, so that its blocks come to each block_mean together. The passes that
// trace patches take no mean, and fill theirs.
#define ITEMS_IN_GROUP(pass) ((pass) <= PASS_GATHER ? TILE_BLOCKS : 1)
#define GROUP_SIZE(pass) (ITEMS_IN_GROUP(pass) * BLOCKS_IN_ITEM(pass) * BLOCK_LANES)

// The share of a pass that one dispatch does.
STRUCT(Batch)
{
    int first, count;       // items
    int listed;             // 0 if items are their own numbers
    int from_look, to_look; // of each pixel; earlier dispatches have taken those before
    int window;             // how many floats into the planes their binding starts
};

// A child of a node of the BVH, which two vector loads fetch. Each node has room for BVH_WIDTH.
#define BVH_WIDTH 8
#define BVH_MAX_DEPTH 32
STRUCT(Branch)
{
    float x, y, z; // the middle of its bounds
    int link;      // a node's index above a bit for each of its children, or ~primitive
    vec4 halves;   // of its bounds; negative where there is no child
};

#endif
