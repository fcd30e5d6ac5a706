#include "render/bvh.h"

#include <float.h>

#include "render/kernel/maths.h"

// From this depth on nodes are halved, which bounds the depth whatever the scene.
#define HALVING_DEPTH (MB_BVH_MAX_DEPTH - 16)
// Keeps rounding from missing what touches its bounds, in metres.
#define PADDING 2e-5f
#define NO_BOUNDS ((mb_bounds){FAR, -FAR})

enum {
    BINS = 12,
    KEYS = 4,
};

typedef struct {
    mb_bounds bounds;
    vec4 keys; // its centre, and its size, which parts walls from what they enclose
    int primitive;
} leaf;

typedef struct {
    leaf *leaves;
    int count;
    mb_bounds bounds;
} group;

static float half_area(mb_bounds bounds)
{
    vec3 size = max(bounds.high - bounds.low, splat3(0));
    return dot(size, size.yzx);
}

static mb_bounds join(mb_bounds a, mb_bounds b)
{
    return (mb_bounds){min(a.low, b.low), max(a.high, b.high)};
}

static group make_group(leaf *leaves, int count)
{
    group made = {leaves, count, NO_BOUNDS};
    for (int i = 0; i < count; i++)
        made.bounds = join(made.bounds, leaves[i].bounds);
    return made;
}

// Lowers the cost and gives the bin to cut before, if the surface area heuristic finds one cheaper.
static int cheaper_cut(const group bins[BINS], float *cost)
{
    float costs_after[BINS];
    group after = {.bounds = NO_BOUNDS}, before = after;
    for (int cut = BINS - 1; cut > 0; cut--) {
        after.bounds = join(after.bounds, bins[cut].bounds);
        after.count += bins[cut].count;
        costs_after[cut] = after.count ? half_area(after.bounds) * after.count : FLT_MAX;
    }
    int best = 0;
    for (int cut = 1; cut < BINS; cut++) {
        before.bounds = join(before.bounds, bins[cut - 1].bounds);
        before.count += bins[cut - 1].count;
        float total = half_area(before.bounds) * before.count + costs_after[cut];
        if (before.count && total < *cost) {
            *cost = total;
            best = cut;
        }
    }
    return best;
}

// Reorders the group and says where to cut it.
static int split(group whole)
{
    vec4 low = FAR, high = -FAR;
    for (int i = 0; i < whole.count; i++) {
        low = min(low, whole.leaves[i].keys);
        high = max(high, whole.leaves[i].keys);
    }
    vec4 scale = (BINS - 0.5f) / max(high - low, splat4(1e-6f));
    group bins[KEYS][BINS];
    for (int i = 0; i < KEYS * BINS; i++)
        bins[i / BINS][i % BINS] = (group){.bounds = NO_BOUNDS};
    for (const leaf *item = whole.leaves; item < whole.leaves + whole.count; item++) {
        vec4 places = (item->keys - low) * scale;
        for (int key = 0; key < KEYS; key++) {
            group *bin = &bins[key][clamp((int)places[key], 0, BINS - 1)];
            bin->bounds = join(bin->bounds, item->bounds);
            bin->count++;
        }
    }
    float cost = FLT_MAX;
    int key = 0, cut = 0;
    for (int tried = 0; tried < KEYS; tried++) {
        int found = cheaper_cut(bins[tried], &cost);
        key = found ? tried : key;
        cut = found ? found : cut;
    }
    int before = 0;
    for (int i = 0; i < whole.count; i++) {
        leaf item = whole.leaves[i];
        if ((item.keys[key] - low[key]) * scale[key] < cut) {
            whole.leaves[i] = whole.leaves[before];
            whole.leaves[before++] = item;
        }
    }
    return before > 0 && before < whole.count ? before : whole.count / 2;
}

// Keeps cutting the largest group that can be cut. Returns how many there are.
static int divide(group whole, bool halve, group parts[MB_BVH_WIDTH])
{
    if (whole.count <= MB_BVH_WIDTH) {
        for (int i = 0; i < whole.count; i++)
            parts[i] = make_group(whole.leaves + i, 1);
        return whole.count;
    }
    parts[0] = whole;
    for (int count = 1; count < MB_BVH_WIDTH; count++) {
        group *chosen = parts;
        float largest = -1;
        for (group *part = parts; part < parts + count; part++) {
            float weight = halve ? part->count : half_area(part->bounds);
            if (part->count > 1 && weight > largest) {
                largest = weight;
                chosen = part;
            }
        }
        int cut = halve ? chosen->count / 2 : split(*chosen);
        parts[count] = make_group(chosen->leaves + cut, chosen->count - cut);
        *chosen = make_group(chosen->leaves, cut);
    }
    return MB_BVH_WIDTH;
}

// Room for every node has been reserved.
static int add_node(mb_bvh *bvh, group whole, int depth)
{
    int index = bvh->count++;
    group parts[MB_BVH_WIDTH];
    mb_bvh_node node = {.count = divide(whole, depth >= HALVING_DEPTH, parts)};
    for (int child = 0; child < node.count; child++) {
        group part = parts[child];
        for (int axis = 0; axis < 3; axis++) {
            node.middles[axis][child] = (part.bounds.high[axis] + part.bounds.low[axis]) / 2;
            node.halves[axis][child] =
                (part.bounds.high[axis] - part.bounds.low[axis]) / 2 + PADDING;
        }
        node.leaves |= (unsigned)(part.count == 1) << child;
        node.children[child] =
            part.count > 1 ? add_node(bvh, part, depth + 1) : ~part.leaves->primitive;
    }
    bvh->items[index] = node;
    return index;
}

bool mb_bvh_build(mb_bvh *bvh, const mb_primitives *list)
{
    leaf *leaves = calloc(list->count + 1, sizeof *leaves);
    bool room = leaves && mb_reserve(bvh, list->count + 1);
    if (room) {
        int count = 0;
        for (int i = 0; i < list->count; i++) {
            if (list->items[i].finish == FINISH_GLASS)
                continue;
            mb_bounds bounds = mb_primitive_bounds(&list->items[i]);
            vec4 keys = extend(bounds.low + bounds.high, sqrt(half_area(bounds)));
            leaves[count++] = (leaf){bounds, keys, i};
        }
        bvh->count = 0;
        add_node(bvh, make_group(leaves, count), 0);
    }
    free(leaves);
    return room;
}
