// Searches the eight-wide BVH of render/bvh.h, nearest child first.
#define BVH_WIDTH 8
#define BVH_MAX_DEPTH 32

struct Node {
    float middles[3][BVH_WIDTH], halves[3][BVH_WIDTH];
    int children[BVH_WIDTH];
    int count;
    uint leaves;
};

layout(std430, binding = BINDING_SCENE) restrict readonly buffer nodes_block { Node nodes[]; };

#define CHILD_VECTOR(node, field, child) \
    vec3(nodes[node].field[0][child], nodes[node].field[1][child], nodes[node].field[2][child])

Hit search(Ray ray, bool any_will_do)
{
    vec3 scale = safe_inverses(ray.direction);
    vec3 offset = -ray.origin * scale;
    Hit hit = Hit(FAR, NOTHING);
    // An entry is a node, above a bit for each child that is still to be tried. One for each level
    // keeps the stack small, and a child that a hit has since hidden is never entered.
    int stack[BVH_MAX_DEPTH];
    int size = 0;
    int node = 0;
    int waiting = (1 << nodes[0].count) - 1;
    for (;;) {
        int nearest = NOTHING;
        float least = FAR;
        for (int bits = waiting; bits != 0; bits &= bits - 1) {
            int child = findLSB(bits);
            vec3 middle = CHILD_VECTOR(node, middles, child) * scale + offset;
            vec3 reach = CHILD_VECTOR(node, halves, child) * abs(scale);
            float from = max(largest(middle - reach), NEAR);
            if (from > min(smallest(middle + reach), hit.distance) || from >= FAR) {
                waiting ^= 1 << child;
            } else if (from < least) {
                least = from;
                nearest = child;
            }
        }
        if (nearest != NOTHING) {
            waiting ^= 1 << nearest;
            int next = nodes[node].children[nearest];
            if (next >= 0) {
                if (waiting != 0)
                    stack[size++] = node << BVH_WIDTH | waiting;
                node = next;
                waiting = (1 << nodes[next].count) - 1;
                continue;
            }
            hit = nearer(hit, ~next, ray);
            if (any_will_do && hit.primitive != NOTHING)
                break;
        }
        if (waiting == 0) {
            if (size == 0)
                break;
            node = stack[--size] >> BVH_WIDTH;
            waiting = stack[size] & (1 << BVH_WIDTH) - 1;
        }
    }
    return hit;
}
