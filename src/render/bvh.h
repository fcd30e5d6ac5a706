// An eight-wide bounding volume hierarchy whose leaves are single primitives.
#pragma once

#include "render/primitive.h"

enum {
    MB_BVH_WIDTH = 8,
    MB_BVH_MAX_DEPTH = 32,
};

// Aligned as malloc aligns.
typedef float mb_bvh_lanes __attribute__((ext_vector_type(MB_BVH_WIDTH), aligned(16)));

typedef struct {
    mb_bvh_lanes planes[6];     // low x, high x, low y, high y, low z, high z
    int children[MB_BVH_WIDTH]; // a node's index, or the complement of a primitive's
    unsigned used, opaque;      // a bit for each child, and for each that is not all glass
} mb_bvh_node;

// The first node is the root. Free its `items`.
typedef MB_ARRAY(mb_bvh_node) mb_bvh;

// Builds, or builds again, over the primitives that have all of `flags`. False when memory runs
// out.
bool mb_bvh_build(mb_bvh *bvh, const mb_primitives *list, int flags);
