// Seeded parts and rays, and the kernel bound to a list of primitives.
#pragma once

#include "base/random.h"
#include "render/cpu/traversal.h"
#include "testing.h"

static inline mb_vec3 random_point(mb_random *random, float reach)
{
    mb_vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point[axis] = mb_random_between(random, -reach, reach);
    return point;
}

static inline mb_pose random_pose(mb_random *random, float reach)
{
    mb_vec3 position = random_point(random, reach), axis = mb_normalize(random_point(random, 1));
    return (mb_pose){position, mb_quat_about(axis, mb_random_between(random, 0, 6))};
}

static inline mb_sweep at_rest(mb_pose pose)
{
    return (mb_sweep){pose, pose, pose};
}

// From anywhere within `from` of the origin, through a point within `through` of it.
static inline Ray random_ray(mb_random *random, float from, float through)
{
    mb_vec3 origin = random_point(random, from), aim = random_point(random, through);
    return (Ray){origin, mb_normalize(aim - origin), mb_random_between(random, -1, 1)};
}

// Every size is set, and the shape picks its own.
static inline mb_part sample_part(mb_shape shape, float half_slot)
{
    return (mb_part){.shape = shape,
                     .material = MB_BRASS,
                     .pose = {0, MB_NO_ROTATION},
                     .half_size = {0.2f, 0.05f, 0.1f},
                     .radius = 0.08f,
                     .half_length = 0.2f,
                     .wall = shape == MB_CYLINDER ? 0 : 0.02f,
                     .half_slot = half_slot,
                     .bend_radius = 0.22f,
                     .half_bend = 1.1f};
}

static inline void bind_primitives(const mb_primitives *list, mb_bvh *bvh, mb_buffers others)
{
    assert_true(mb_bvh_build(bvh, list, 0));
    others.primitives = list->items;
    bind_buffers(&others, bvh->items);
}
