// The two things that a back end gives the kernel: the closest hit, and whether there is any.
#pragma once

#include "render/cpu/bindings.h"
#include "render/kernel/shapes.h"

typedef int lane_mask __attribute__((ext_vector_type(MB_BVH_WIDTH)));

enum {
    STACK_SIZE = MB_BVH_MAX_DEPTH * MB_BVH_WIDTH
};

// A ray, ready for slab tests.
typedef struct {
    vec3 scale, offset; // the distance to a plane is plane * scale + offset
    int near[3];        // which of a node's planes it meets first on each axis
} slab_ray;

FUNCTION slab_ray prepare_slabs(Ray ray)
{
    vec3 scale = safe_inverse(ray.direction);
    return (slab_ray){
        scale, -ray.origin * scale, {scale.x < 0, 2 + (scale.y < 0), 4 + (scale.z < 0)}};
}

FUNCTION unsigned lane_bits(lane_mask mask)
{
#ifdef __AVX__
    return __builtin_ia32_movmskps256((mb_bvh_lanes)mask);
#else
    return __builtin_reduce_xor(mask & (lane_mask){1, 2, 4, 8, 16, 32, 64, 128});
#endif
}

// A bit for each child whose bounds the ray enters within reach, and the distances.
FUNCTION unsigned enter_children(const mb_bvh_node *node, const slab_ray *ray, float reach,
                                 mb_bvh_lanes *distances)
{
    mb_bvh_lanes from = 0, to = reach;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        float scale = ray->scale[axis], offset = ray->offset[axis];
        from = __builtin_elementwise_max(from, node->planes[ray->near[axis]] * scale + offset);
        to = __builtin_elementwise_min(to, node->planes[ray->near[axis] ^ 1] * scale + offset);
    }
    *distances = from;
    return lane_bits(from <= to);
}

ROUTINE Hit closest_hit(Ray ray)
{
    slab_ray slabs = prepare_slabs(ray);
    Hit hit = {FAR, NOTHING};
    struct {
        float distance;
        int node;
    } stack[STACK_SIZE];
    int size = 0;
    for (const mb_bvh_node *node = nodes;; node = &nodes[stack[size].node]) {
        mb_bvh_lanes distances;
        unsigned bits = enter_children(node, &slabs, hit.distance, &distances) & node->used;
        for (int base = size; bits; bits &= bits - 1) {
            int lane = __builtin_ctz(bits), child = node->children[lane];
            if (child < 0) {
                float distance = intersect(~child, ray);
                hit.primitive = distance < hit.distance ? ~child : hit.primitive;
                hit.distance = min(distance, hit.distance);
                continue;
            }
            // The nearest goes on top.
            int place = size++;
            for (; place > base && stack[place - 1].distance < distances[lane]; place--)
                stack[place] = stack[place - 1];
            stack[place].distance = distances[lane];
            stack[place].node = child;
        }
        do {
            if (size-- == 0)
                return hit;
        } while (stack[size].distance > hit.distance);
    }
}

// Glass does not count.
ROUTINE bool any_hit(Ray ray, float reach)
{
    slab_ray slabs = prepare_slabs(ray);
    int stack[STACK_SIZE];
    stack[0] = 0;
    for (int size = 1; size > 0;) {
        const mb_bvh_node *node = &nodes[stack[--size]];
        mb_bvh_lanes distances;
        unsigned bits = enter_children(node, &slabs, reach, &distances) & node->opaque;
        for (; bits; bits &= bits - 1) {
            int child = node->children[__builtin_ctz(bits)];
            if (child >= 0)
                stack[size++] = child;
            else if (intersect(~child, ray) < reach)
                return true;
        }
    }
    return false;
}
