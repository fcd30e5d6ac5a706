#include "render/bvh.h"

#include "render/order.h"

// From this depth on nodes are halved, which bounds the depth whatever the scene.
#define HALVING_DEPTH (MB_BVH_MAX_DEPTH - 16)
// Keeps rounding from missing what touches its bounds, in metres.
#define PADDING 2e-5f

typedef struct {
    mb_bvh *bvh;
    const Primitive *primitives;
    mb_bounds *bounds; // by primitive
    mb_keyed *order;
    float *costs; // scratch, by place in `order`
} builder;

// A stretch of the builder's order.
typedef struct {
    int first, end;
} range;

static float half_area(mb_bounds bounds)
{
    vec3 size = bounds.high - bounds.low;
    return dot(size, size.yzx);
}

static mb_bounds bounds_of(const builder *b, range r)
{
    mb_bounds bounds = b->bounds[b->order[r.first].index];
    for (int i = r.first + 1; i < r.end; i++)
        bounds = mb_bounds_union(bounds, b->bounds[b->order[i].index]);
    return bounds;
}

// Axes 0 to 2 order by centre. Axis 3 orders by size, which parts walls from what they enclose.
static void sort_along(const builder *b, range r, int axis)
{
    for (int i = r.first; i < r.end; i++) {
        mb_bounds bounds = b->bounds[b->order[i].index];
        b->order[i].key = axis < 3 ? bounds.low[axis] + bounds.high[axis] : half_area(bounds);
    }
    mb_sort_keyed(b->order + r.first, r.end - r.first);
}

// Reorders the range and says where to cut it, by the surface area heuristic.
static int split(const builder *b, range r)
{
    float best_cost = INFINITY;
    int best_axis = 0, best_cut = (r.first + r.end) / 2;
    for (int axis = 0; axis < 4; axis++) {
        sort_along(b, r, axis);
        mb_bounds after = b->bounds[b->order[r.end - 1].index];
        for (int cut = r.end - 1; cut > r.first; cut--) {
            after = mb_bounds_union(after, b->bounds[b->order[cut].index]);
            b->costs[cut] = half_area(after) * (r.end - cut);
        }
        mb_bounds before = b->bounds[b->order[r.first].index];
        for (int cut = r.first + 1; cut < r.end; cut++) {
            before = mb_bounds_union(before, b->bounds[b->order[cut - 1].index]);
            float cost = half_area(before) * (cut - r.first) + b->costs[cut];
            if (cost < best_cost) {
                best_cost = cost;
                best_axis = axis;
                best_cut = cut;
            }
        }
    }
    sort_along(b, r, best_axis);
    return best_cut;
}

// Keeps cutting the largest range that can be cut. Returns how many there are.
static int divide(const builder *b, range whole, bool halve, range parts[MB_BVH_WIDTH])
{
    int count = whole.end > whole.first;
    parts[0] = whole;
    for (; count < MB_BVH_WIDTH; count++) {
        range *chosen = NULL;
        float largest = -1;
        for (range *part = parts; part < parts + count; part++) {
            int size = part->end - part->first;
            float weight = halve ? size : half_area(bounds_of(b, *part));
            if (size > 1 && weight > largest) {
                largest = weight;
                chosen = part;
            }
        }
        if (!chosen)
            break;
        int cut = halve ? (chosen->first + chosen->end) / 2 : split(b, *chosen);
        parts[count] = (range){cut, chosen->end};
        chosen->end = cut;
    }
    return count;
}

// Room for every node has been reserved.
static int add_node(const builder *b, range whole, int depth)
{
    int index = b->bvh->count++;
    mb_bvh_node node = {0};
    range parts[MB_BVH_WIDTH];
    int count = divide(b, whole, depth >= HALVING_DEPTH, parts);
    for (int child = 0; child < count; child++) {
        range part = parts[child];
        mb_bounds bounds = bounds_of(b, part);
        for (int axis = 0; axis < 3; axis++) {
            node.planes[2 * axis][child] = bounds.low[axis] - PADDING;
            node.planes[2 * axis + 1][child] = bounds.high[axis] + PADDING;
        }
        node.used |= 1U << child;
        for (int i = part.first; i < part.end; i++)
            if (b->primitives[b->order[i].index].finish != FINISH_GLASS)
                node.opaque |= 1U << child;
        node.children[child] =
            part.end - part.first > 1 ? add_node(b, part, depth + 1) : ~b->order[part.first].index;
    }
    b->bvh->items[index] = node;
    return index;
}

bool mb_bvh_build(mb_bvh *bvh, const mb_primitives *list, int flags)
{
    int room = list->count + 1, count = 0;
    builder b = {bvh, list->items, calloc(room, sizeof *b.bounds), calloc(room, sizeof *b.order),
                 calloc(room, sizeof *b.costs)};
    bool ok = b.bounds && b.order && b.costs && mb_reserve(bvh, room);
    if (ok) {
        for (int i = 0; i < list->count; i++) {
            b.bounds[i] = mb_primitive_bounds(&list->items[i]);
            if ((list->items[i].flags & flags) == flags)
                b.order[count++].index = i;
        }
        bvh->count = 0;
        add_node(&b, (range){0, count}, 0);
    }
    free(b.bounds);
    free(b.order);
    free(b.costs);
    return ok;
}
