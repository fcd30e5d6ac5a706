// Searches the acceleration structure of structures.h.
layout(binding = BINDING_SCENE) uniform accelerationStructureEXT scene;

Hit search(Ray ray, bool any_will_do)
{
    Hit hit = Hit(FAR, NOTHING);
    // Vulkan forbids a query with a ray that is not finite.
    float size = dot(ray.origin, ray.origin) + dot(ray.direction, ray.direction);
    if (isnan(size) || isinf(size))
        return hit;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, any_will_do ? gl_RayFlagsTerminateOnFirstHitEXT : 0U, 0xffU,
                          ray.origin, 0.0f, ray.direction, FAR);
    // Boxes come in any order, and some more than once. A query must never be given a hit that is
    // farther than the one it has.
    while (rayQueryProceedEXT(query)) {
        Hit next = nearer(hit, rayQueryGetIntersectionInstanceCustomIndexEXT(query, false), ray);
        if (next.distance < hit.distance)
            rayQueryGenerateIntersectionEXT(query, next.distance);
        hit = next;
    }
    return hit;
}
