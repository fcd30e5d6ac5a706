#include "base/part.h"

mb_pose mb_part_pose(const mb_part *part, const double *drives)
{
    const mb_motion *motion = &part->motion;
    mb_pose pose = part->pose;
    if (motion->kind == MB_FIXED || motion->kind == MB_BELT)
        return pose;
    double travel = motion->gear * drives[motion->drive];
    if (motion->kind == MB_SPIN) {
        mb_quat turn = mb_quat_about(motion->axis, travel);
        pose.position = motion->pivot + mb_rotate(turn, pose.position - motion->pivot);
        pose.rotation = mb_quat_mul(turn, pose.rotation);
    } else {
        pose.position += motion->axis * (float)(motion->kind == MB_CRANK ? mb_sin(travel) : travel);
    }
    return pose;
}

mb_bounds mb_part_local_bounds(const mb_part *part)
{
    if (part->shape == MB_BOX)
        return (mb_bounds){-part->half_size, part->half_size};
    float outer = part->radius + part->wall;
    if (part->shape != MB_ELBOW)
        return (mb_bounds){MB_VEC3(-outer, -outer, -part->half_length),
                           MB_VEC3(outer, outer, part->half_length)};
    float far = part->bend_radius + outer;
    float near = (part->bend_radius - outer) * (float)mb_cos(part->half_bend);
    float side = far * (float)mb_sin(part->half_bend);
    return (mb_bounds){MB_VEC3(near, -side, -outer), MB_VEC3(far, side, outer)};
}

mb_bounds mb_part_bounds(const mb_part *part, mb_pose pose)
{
    mb_bounds local = mb_part_local_bounds(part);
    mb_bounds world = {mb_to_world(pose, local.low), mb_to_world(pose, local.low)};
    for (int i = 1; i < 8; i++) {
        mb_vec3 corner = mb_to_world(pose, mb_bounds_corner(local, i));
        world = mb_bounds_union(world, (mb_bounds){corner, corner});
    }
    return world;
}
