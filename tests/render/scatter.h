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

static inline Pair random_pair(mb_random *random)
{
    Pair numbers;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        numbers.u[lane] = mb_random_between(random, 0, 1);
        numbers.v[lane] = mb_random_between(random, 0, 1);
    }
    return numbers;
}

static inline real3 random_points(mb_random *random, float reach)
{
    Pair first = random_pair(random);
    return (real3(first.u, first.v, random_pair(random).u) * 2 - 1) * reach;
}

// From anywhere within `from` of the origin, through points within `through` of it.
static inline Ray random_rays(mb_random *random, float from, float through)
{
    real3 origin = random_points(random, from), aim = random_points(random, through);
    return (Ray){origin, normalize(aim - origin), 2 * random_pair(random).u - 1};
}

static inline vec3 in_lane(real3 v, int lane)
{
    return vec3(x_of(v)[lane], y_of(v)[lane], z_of(v)[lane]);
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
    assert_true(mb_bvh_build(bvh, list));
    others.primitives = list->items;
    bind_buffers(&others, bvh->items);
}
