#include "physics/collider.h"

static mb_bounds swept_bounds(const mb_part *part, float stroke)
{
    enum {
        SAMPLES = 32
    };
    mb_part alone = *part;
    alone.motion.drive = 0;
    mb_motion_kind kind = part->motion.kind;
    mb_bounds bounds = mb_part_bounds(part, part->pose);
    if (kind == MB_FIXED || kind == MB_BELT)
        return bounds;
    double range = kind == MB_SLIDE ? stroke : 2 * MB_PI / part->motion.gear;
    for (int i = 1; i <= SAMPLES; i++) {
        double position = range * i / SAMPLES;
        bounds = mb_bounds_union(bounds, mb_part_bounds(part, mb_part_pose(&alone, &position)));
    }
    // A turning corner bulges by half a percent between samples.
    mb_vec3 margin = (bounds.high - bounds.low) * (kind == MB_SPIN ? 0.01f : 0);
    return (mb_bounds){bounds.low - margin, bounds.high + margin};
}

static float lever(const mb_part *part)
{
    const mb_motion *motion = &part->motion;
    if (motion->kind != MB_SPIN)
        return fabsf(motion->gear) * mb_length(motion->axis);
    mb_bounds local = mb_part_local_bounds(part);
    float farthest = 0;
    for (int i = 0; i < 8; i++) {
        mb_vec3 arm = mb_to_world(part->pose, mb_bounds_corner(local, i)) - motion->pivot;
        farthest = mb_max(farthest, mb_length(mb_cross(motion->axis, arm)));
    }
    return fabsf(motion->gear) * farthest;
}

mb_collider mb_make_collider(const mb_part *part, float stroke)
{
    mb_bounds local = mb_part_local_bounds(part);
    mb_collider collider = {
        .radius = mb_length(mb_max3(-local.low, local.high)),
        .part = *part,
        .swept = swept_bounds(part, stroke),
        .lever = lever(part),
        .slot_cos = (float)mb_cos(part->half_slot),
        .slot_sin = (float)mb_sin(part->half_slot),
        .bend_cos = (float)mb_cos(part->half_bend),
        .bend_sin = (float)mb_sin(part->half_bend),
    };
    mb_place_collider(&collider, part->pose);
    return collider;
}

void mb_place_collider(mb_collider *collider, mb_pose pose)
{
    collider->origin = pose.position;
    collider->axes[0] = mb_rotate(pose.rotation, MB_X);
    collider->axes[1] = mb_rotate(pose.rotation, MB_Y);
    collider->axes[2] = mb_rotate(pose.rotation, MB_Z);
}

// The unit vector toward (x, y), held within the arc about +x whose end is at (end_cos, end_sin).
static inline mb_vec3 toward_within_arc(float x, float y, float end_cos, float end_sin)
{
    float length = sqrtf(x * x + y * y);
    if (length < 1e-9f)
        return MB_X;
    if (x < end_cos * length)
        return MB_VEC3(end_cos, copysignf(end_sin, y), 0);
    return MB_VEC3(x, y, 0) / length;
}

typedef struct {
    mb_vec3 point, bore_axis;
    bool in_bore;
} surface_point;

// The nearest point of a tube's cross-section, in the xy plane.
static inline surface_point nearest_on_ring(const mb_collider *collider, float x, float y,
                                            float inner, float outer)
{
    mb_vec3 out = toward_within_arc(x, y, -collider->slot_cos, collider->slot_sin);
    float from_axis = x * out.x + y * out.y;
    bool at_slot = out.x == -collider->slot_cos && collider->slot_sin > 0;
    return (surface_point){out * mb_clamp(from_axis, inner, outer), MB_Z,
                           from_axis < inner && !at_slot};
}

static inline surface_point nearest_local_point(const mb_collider *collider, mb_vec3 p)
{
    const mb_part *part = &collider->part;
    if (part->shape == MB_BOX)
        return (surface_point){.point = mb_min3(mb_max3(p, -part->half_size), part->half_size)};
    float outer = part->radius + part->wall;
    if (part->shape == MB_ELBOW) {
        mb_vec3 out = toward_within_arc(p.x, p.y, collider->bend_cos, collider->bend_sin);
        float across = mb_dot(p, out) - part->bend_radius;
        surface_point ring = nearest_on_ring(collider, across, p.z, part->radius, outer);
        return (surface_point){out * (part->bend_radius + ring.point.x) + MB_Z * ring.point.y,
                               mb_cross(MB_Z, out), ring.in_bore && out.x != collider->bend_cos};
    }
    float inner = part->shape == MB_TUBE ? part->radius : 0;
    surface_point ring = nearest_on_ring(collider, p.x, p.y, inner, outer);
    ring.point.z = mb_clamp(p.z, -part->half_length, part->half_length);
    ring.in_bore = ring.in_bore && ring.point.z == p.z;
    return ring;
}

static inline mb_vec3 to_world(const mb_vec3 axes[3], mb_vec3 local)
{
    return axes[0] * local.x + axes[1] * local.y + axes[2] * local.z;
}

mb_nearest mb_collider_nearest(const mb_collider *collider, mb_vec3 point)
{
    const mb_vec3 *axes = collider->axes;
    mb_vec3 offset = point - collider->origin;
    mb_vec3 local =
        MB_VEC3(mb_dot(offset, axes[0]), mb_dot(offset, axes[1]), mb_dot(offset, axes[2]));
    surface_point nearest = nearest_local_point(collider, local);
    mb_vec3 away = local - nearest.point;
    float distance = mb_length(away);
    if (distance < 1e-6f)
        return (mb_nearest){.normal = MB_Y};
    return (mb_nearest){to_world(axes, away / distance),
                        nearest.in_bore ? to_world(axes, nearest.bore_axis) : 0, distance,
                        nearest.in_bore};
}
