// The two things that a back end gives the kernel: the closest opaque hit, and whether there is
// any. A block's rays walk the BVH together.
#pragma once

#include "render/cpu/bindings.h"
#include "render/kernel/shapes.h"

enum {
    STACK_SIZE = MB_BVH_MAX_DEPTH * MB_BVH_WIDTH
};

// The distance to a plane is plane * scale + offset.
typedef struct {
    real3 scale, offset;
} slab_rays;

FUNCTION slab_rays prepare_slabs(Ray ray)
{
    real3 scale = safe_inverses(ray.direction);
    return (slab_rays){scale, -ray.origin * scale};
}

// Where each ray enters a child's bounds, or FAR. Floats that are not negative order as integers
// do, and processors have more units for those.
FUNCTION real enter_child(const mb_bvh_node *node, int child, slab_rays rays, real reach,
                          mask *missed)
{
    real3 middle =
        real3(node->middles[0][child], node->middles[1][child], node->middles[2][child]) *
            rays.scale +
        rays.offset;
    real3 size = real3(node->halves[0][child], node->halves[1][child], node->halves[2][child]);
    real3 near = middle - size * abs(rays.scale), far = middle + size * abs(rays.scale);
    whole from =
        max(max((whole)x_of(near), (whole)y_of(near)), max((whole)z_of(near), (whole)(real)NEAR));
    whole to = min(min((whole)x_of(far), (whole)y_of(far)), min((whole)z_of(far), (whole)reach));
    *missed = from > to;
    return or_far(~*missed, (real)from);
}

FUNCTION float lowest_lane(real v)
{
    vec4 halves = min(v.lo, v.hi);
    halves = min(halves, halves.zwxy);
    return min(halves.x, halves.y);
}

// Along each axis, all the rays of a block lie between two lines. Each line is on the right side of
// one of a child's planes either from some distance on or up to it. A beam tests all of a node's
// children at once, and is tight when the rays start together and aim at one softbox.
typedef struct {
    real scale[6],
        offset[6]; // the distance is plane * scale + offset; a line is left out by 0 and 0
    real exit_scale[6], exit_offset[6];
} beam;

FUNCTION void add_line(beam *b, int line, float sign, real origin, real direction, mask lanes)
{
    float start = sign * lowest_lane(or_far(lanes, sign * origin));
    real slope = lowest_lane(or_far(lanes, sign * direction));
    real scale = sign * safe_inverse(slope);
    mask enters = (mask)slope < 0;
    b->scale[line] = only(enters, scale);
    b->exit_scale[line] = only(!enters, scale);
    b->offset[line] = -start * b->scale[line];
    b->exit_offset[line] = or_far(!enters, -start * scale);
}

FUNCTION uint children_in_beam(const mb_bvh_node *node, const beam *b, float reach)
{
    whole from = (whole)(real)NEAR, to = (whole)(real)reach;
#pragma unroll
    for (int line = 0; line < 6; line++) {
        real middle, half;
        memcpy(&middle, node->middles[line / 2], sizeof middle);
        memcpy(&half, node->halves[line / 2], sizeof half);
        real plane = line % 2 ? middle - half : middle + half;
        from = max(from, (whole)(plane * b->scale[line] + b->offset[line]));
        to = min(to, (whole)(plane * b->exit_scale[line] + b->exit_offset[line]));
    }
    return ~lane_bits(from > to) & ((1U << node->count) - 1);
}

FUNCTION void prepare_beam(beam *b, Ray ray, mask lanes)
{
#pragma unroll
    for (int upper = 0; upper < 2; upper++) {
        float sign = upper ? -1 : 1;
        add_line(b, upper, sign, x_of(ray.origin), x_of(ray.direction), lanes);
        add_line(b, 2 + upper, sign, y_of(ray.origin), y_of(ray.direction), lanes);
        add_line(b, 4 + upper, sign, z_of(ray.origin), z_of(ray.direction), lanes);
    }
}

// Those of the children in `bits` that are leaves, and whose bounds a ray meets. Sifting them
// first, without a branch, is quicker than trying each.
FUNCTION uint leaves_met(const mb_bvh_node *node, uint bits, slab_rays rays, real reach, mask lanes)
{
    uint met = 0;
    for (uint left = bits & node->leaves; left; left &= left - 1) {
        mask missed;
        enter_child(node, __builtin_ctz(left), rays, reach, &missed);
        met |= any_lane(lanes & ~missed) ? left & -left : 0;
    }
    return met;
}

// Rays that bounce spread too widely for the beam alone, so each child in it is tried by each ray.
// They mostly end close by, so a node's leaves come first, and then its nearest child.
ROUTINE Hit closest_hit(Ray ray, mask lanes)
{
    beam b;
    prepare_beam(&b, ray, lanes);
    slab_rays slabs = prepare_slabs(ray);
    real reach = choose(lanes, (real)FAR, (real)-1.0f);
    whole nearest = NOTHING;
    // Each entry is a child, and how far each ray goes before it.
    int children[STACK_SIZE];
    real distances[STACK_SIZE];
    int size = 0;
    for (int next = 0;;) {
        const mb_bvh_node *node = &nodes[next];
        uint bits = children_in_beam(node, &b, -lowest_lane(-reach));
        for (uint leaves = leaves_met(node, bits, slabs, reach, lanes); leaves;
             leaves &= leaves - 1) {
            int index = ~node->children[__builtin_ctz(leaves)];
            real distance = intersect(index, ray);
            nearest = choose(distance < reach, (whole)index, nearest);
            reach = min(distance, reach);
        }
        int first = size, best = size;
        float least = FAR;
        for (bits &= ~node->leaves; bits; bits &= bits - 1) {
            int child = __builtin_ctz(bits);
            mask missed;
            distances[size] = enter_child(node, child, slabs, reach, &missed);
            children[size] = node->children[child];
            float near = lowest_lane(distances[size]);
            best = near < least ? size : best;
            least = min(near, least);
            size += near < FAR;
        }
        if (size > first) {
            next = children[best];
            children[best] = children[--size];
            distances[best] = distances[size];
            continue;
        }
        do {
            if (size-- == 0)
                return (Hit){or_far(lanes, reach), nearest};
        } while (!any_lane(distances[size] < reach));
        next = children[size];
    }
}

ROUTINE mask any_hit(Ray ray, mask lanes)
{
    if (!any_lane(lanes))
        return NO_LANE;
    beam b;
    prepare_beam(&b, ray, lanes);
    slab_rays slabs = prepare_slabs(ray);
    mask open = lanes;
    int stack[STACK_SIZE];
    stack[0] = 0;
    for (int size = 1; size > 0;) {
        const mb_bvh_node *node = &nodes[stack[--size]];
        uint bits = children_in_beam(node, &b, FAR);
        for (uint leaves = leaves_met(node, bits, slabs, FAR, open); leaves; leaves &= leaves - 1) {
            open &= intersect(~node->children[__builtin_ctz(leaves)], ray) == FAR;
            if (!any_lane(open))
                return lanes;
        }
        for (bits &= ~node->leaves; bits; bits &= bits - 1)
            stack[size++] = node->children[__builtin_ctz(bits)];
    }
    return lanes & ~open;
}
