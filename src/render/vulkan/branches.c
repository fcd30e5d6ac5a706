#include "render/vulkan/branches.h"

_Static_assert(MB_BVH_WIDTH == BVH_WIDTH && MB_BVH_MAX_DEPTH == BVH_MAX_DEPTH, "see bindings.h");

static Branch branch_of(const mb_bvh *bvh, const mb_bvh_node *node, int child)
{
    if (child >= node->count)
        return (Branch){.halves = -1};
    int index = node->children[child];
    return (Branch){node->middles[0][child],
                    node->middles[1][child],
                    node->middles[2][child],
                    index < 0 ? index : index << BVH_WIDTH | ((1 << bvh->items[index].count) - 1),
                    {node->halves[0][child], node->halves[1][child], node->halves[2][child], 0}};
}

bool mb_branches_build(mb_branches *branches, const mb_primitives *primitives)
{
    mb_bvh *bvh = &branches->bvh;
    if (!mb_bvh_build(bvh, primitives) || !mb_reserve(&branches->list, bvh->count * BVH_WIDTH))
        return false;
    branches->list.count = bvh->count * BVH_WIDTH;
    for (int i = 0; i < branches->list.count; i++)
        branches->list.items[i] = branch_of(bvh, &bvh->items[i / BVH_WIDTH], i % BVH_WIDTH);
    return true;
}

void mb_branches_destroy(mb_branches *branches)
{
    free(branches->bvh.items);
    free(branches->list.items);
}
