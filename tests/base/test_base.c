#include "base/color.h"
#include "base/part.h"
#include "base/random.h"
#include "testing.h"

static void trigonometry_agrees_with_libm(void **state)
{
    (void)state;
    mb_random random = {1};
    for (int i = 0; i < 2000; i++) {
        double x = mb_random_between(&random, -3000, 3000),
               y = mb_random_between(&random, -3000, 3000);
        assert_near(mb_sin(x), sin(x), 1e-11);
        assert_near(mb_cos(x), cos(x), 1e-11);
        assert_near(mb_atan2(y, x), atan2(y, x), 1e-11);
    }
}

static void colours_survive_oklab(void **state)
{
    (void)state;
    assert_near(mb_linear_to_oklab(1).x, 1, 1e-4);
    assert_near(mb_linear_to_oklab(MB_X).y, 0.2249, 1e-3);
    for (int i = 0; i < 1 << 24; i += 9973) {
        mb_color color = {(uint8_t)i, (uint8_t)(i >> 8), (uint8_t)(i >> 16)};
        mb_color back =
            mb_linear_to_color(mb_oklab_to_linear(mb_linear_to_oklab(mb_color_to_linear(color))));
        assert_memory_equal(&back, &color, sizeof color);
    }
}

static void parts_follow_their_drives(void **state)
{
    (void)state;
    const double drives[] = {0, MB_PI / 4};
    const struct {
        mb_motion_kind kind;
        mb_vec3 expected;
    } cases[] = {{MB_FIXED, {2, 0, 0}},
                 {MB_BELT, {2, 0, 0}},
                 {MB_SLIDE, {2, 0, (float)MB_PI / 2}},
                 {MB_CRANK, {2, 0, 1}},
                 {MB_SPIN, {1, 1, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        mb_part part = {.pose = {{2, 0, 0}, MB_NO_ROTATION},
                        .motion = {MB_Z, MB_X, cases[i].kind, 1, 2}};
        assert_near(mb_length(mb_part_pose(&part, drives).position - cases[i].expected), 0, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(colours_survive_oklab),
        cmocka_unit_test(parts_follow_their_drives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
