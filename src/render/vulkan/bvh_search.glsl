// Searches the branches of a BVH.
layout(std430, binding = BINDING_SCENE) restrict readonly buffer scene_block { Branch branches[]; };

#define EVERY_CHILD ((1 << BVH_WIDTH) - 1)

// Each lane's stack of links, with a bit for each child that is still to be tried. A child that a hit
// has since hidden is never entered. As a local array it would take registers at every call.
shared int stacks[BVH_MAX_DEPTH * gl_WorkGroupSize.x];
#define STACK(level) stacks[(level) * gl_WorkGroupSize.x + gl_LocalInvocationIndex]

// Where a ray enters a branch's bounds, or FAR if it does not within `reach`.
float branch_entry(Branch branch, vec3 scale, vec3 offset, float reach)
{
    vec3 middle = vec3(branch.x, branch.y, branch.z) * scale + offset;
    vec3 halves = branch.halves.xyz * abs(scale);
    float from = max(largest(middle - halves), NEAR);
    return from <= min(smallest(middle + halves), reach) ? from : FAR;
}

Hit search(Ray ray, bool any_will_do)
{
    vec3 scale = safe_inverses(ray.direction);
    vec3 offset = -ray.origin * scale;
    Hit hit = Hit(FAR, NOTHING);
    int size = 0;
    int waiting = EVERY_CHILD;
    for (;;) {
        // Each lane finds its next primitive first, so that they all intersect together.
        int next = 0;
        while (next >= 0 && ((waiting & EVERY_CHILD) != 0 || size > 0)) {
            if ((waiting & EVERY_CHILD) == 0)
                waiting = STACK(--size);
            int chosen = 0;
            float least = FAR;
            for (int bits = waiting & EVERY_CHILD; bits != 0; bits &= bits - 1) {
                Branch branch = branches[(waiting >> BVH_WIDTH) * BVH_WIDTH + findLSB(bits)];
                float from = branch_entry(branch, scale, offset, hit.distance);
                if (from >= FAR) {
                    waiting ^= bits & -bits;
                } else if (from < least) {
                    least = from;
                    chosen = bits & -bits;
                    next = branch.link;
                    if (any_will_do)
                        break;
                }
            }
            waiting ^= chosen;
            if (chosen != 0 && next >= 0) {
                if ((waiting & EVERY_CHILD) != 0)
                    STACK(size++) = waiting;
                waiting = next;
            }
        }
        if (next >= 0)
            break;
        hit = nearer(hit, ~next, ray);
        if (any_will_do && hit.primitive != NOTHING)
            break;
    }
    return hit;
}
