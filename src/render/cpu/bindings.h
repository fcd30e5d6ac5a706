// Binds buffers to the names that the kernel knows them by, as a descriptor set does on a GPU.
#pragma once

#include "render/bvh.h"
#include "render/kernel/lanes_c.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments make declarations
#define DECLARE_BUFFER(type, name, slot) static _Thread_local type *name;
#define BIND_BUFFER(type, name, slot) name = buffers->name;
// NOLINTEND(bugprone-macro-parentheses)

FOR_EACH_BUFFER(DECLARE_BUFFER)
static _Thread_local const mb_bvh_node *nodes;

// For the calling thread and the including file.
static inline void bind_buffers(const mb_buffers *buffers, const mb_bvh_node *bvh_nodes)
{
    FOR_EACH_BUFFER(BIND_BUFFER)
    nodes = bvh_nodes;
}
