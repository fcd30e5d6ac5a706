// What the host and the shader share beyond the kernel's own buffers. It is C and GLSL.
#ifndef MB_VULKAN_BINDINGS_H
#define MB_VULKAN_BINDINGS_H

#include "render/kernel/layout.h"

#define BLOCK_LANES (BLOCK_WIDTH * BLOCK_HEIGHT)

// NOLINTNEXTLINE(bugprone-macro-parentheses): it adds a term to a sum
#define COUNT_BUFFER(type, name, slot) +1
#define BINDING_FRAME 0 // where the kernel has it, but as a uniform buffer
#define BINDING_ITEMS (0 FOR_EACH_BUFFER(COUNT_BUFFER))
#define BINDING_TALLIES (BINDING_ITEMS + 1) // by invocation: its samples so far
#define BINDING_SCENE (BINDING_ITEMS + 2)   // the BVH's nodes, or the acceleration structure
#define BINDING_COUNT (BINDING_ITEMS + 3)

// At least the size of a Tally in the shader.
#define TALLY_BYTES 192

// A dispatch samples a pixel at most this many more times.
#define SLICE_LOOKS 8

// The share of a pass that one dispatch does.
STRUCT(Batch)
{
    int first, count; // items
    int listed;       // 0 if items are their own numbers
    int looks;        // that earlier dispatches have taken of each pixel
};

#endif
