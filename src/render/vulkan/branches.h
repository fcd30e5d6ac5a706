// What plain compute searches: our own BVH, laid out for rays that each go their own way.
#pragma once

#include "render/bvh.h"
#include "render/vulkan/bindings.h"

// Starts zeroed.
typedef struct {
    mb_bvh bvh;
    MB_ARRAY(Branch) list;
} mb_branches;

// Builds, or builds again. False when memory runs out.
bool mb_branches_build(mb_branches *branches, const mb_primitives *primitives);
void mb_branches_destroy(mb_branches *branches);
