// An eight-wide bounding volume hierarchy whose leaves are single opaque primitives.
#pragma once

#include "render/primitive.h"

enum {
    MB_BVH_WIDTH = 8,
    MB_BVH_MAX_DEPTH = 32,
};

typedef struct {
    float middles[3][MB_BVH_WIDTH], halves[3][MB_BVH_WIDTH]; // of the children's bounds, by axis
    int children[MB_BVH_WIDTH]; // a node's index, or the complement of a primitive's
    int count;
    unsigned leaves; // a bit for each child that is a primitive
} mb_bvh_node;

// The first node is the root. Free its `items`.
typedef MB_ARRAY(mb_bvh_node) mb_bvh;

// Builds, or builds again. False when memory runs out.
bool mb_bvh_build(mb_bvh *bvh, const mb_primitives *list);
