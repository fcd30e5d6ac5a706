#include <stdlib.h>

#include "base/random.h"
#include "render/crowding.h"
#include "testing.h"

enum {
    MARBLES = 300
};

static mb_primitives shaded_crowd(mb_vec3 offset)
{
    mb_random random = {1};
    mb_primitives crowd = {0};
    for (int i = 0; i < MARBLES; i++) {
        mb_pose pose = {offset, MB_NO_ROTATION};
        for (int axis = 0; axis < 3; axis++)
            pose.position[axis] += mb_random_between(&random, -1, 1) * (axis < 2 ? 1 : 0.05f);
        assert_true(mb_push(
            &crowd, mb_marble_primitive(0.05f, (mb_color){0}, i, (mb_sweep){pose, pose, pose})));
    }
    assert_true(mb_shade_crowds(&crowd));
    return crowd;
}

// Neighbours are found band by band, and none may be missed across a band's edge.
static void a_crowd_is_shaded_alike_wherever_it_stands(void **state)
{
    (void)state;
    mb_primitives here = shaded_crowd(0), there = shaded_crowd(MB_VEC3(0.3f, 0.09f, 0));
    int dimmed = 0;
    for (int i = 0; i < MARBLES; i++) {
        dimmed += here.items[i].light.w < 1;
        for (int axis = 0; axis < 4; axis++)
            assert_near(here.items[i].light[axis], there.items[i].light[axis], 0.01);
    }
    assert_in_range(dimmed, MARBLES / 2, MARBLES);
    free(here.items);
    free(there.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_is_shaded_alike_wherever_it_stands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
