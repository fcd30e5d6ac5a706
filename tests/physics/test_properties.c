// What must hold in any scene, tried on seeded random ones.
#include <string.h>

#include "base/random.h"
#include "physics/scene.h"

static mb_vec3 random_vector(mb_random *random, float size)
{
    mb_vec3 v = 0;
    for (int axis = 0; axis < 3; axis++)
        v[axis] = mb_random_between(random, -size, size);
    return v;
}

static void a_bounce_reaches_e_squared_of_its_drop(void **state)
{
    (void)state;
    mb_random random = {1};
    for (int trial = 0; trial < 60; trial++) {
        float e = trial % 4 ? mb_random_between(&random, 0.3f, 1) : 1;
        float drop = mb_random_between(&random, 0.07f, trial % 2 ? 0.3f : 3), peak = 0;
        scene s = {.surface = {.friction = 0.2f, .restitution = e}};
        add_floor(&s);
        add_marble(&s, MB_Y * (RADIUS + drop), 0);
        start(&s);
        while (s.hits == 0)
            step(&s);
        while (mb_world_velocity(s.world, 0).y > 0)
            peak = mb_max(peak, step(&s).positions[0].y - RADIUS);
        assert_near(peak / (e * e * drop), 1, 0.03);
        assert_between(peak, 0, drop);
        stop(&s);
    }
}

static double energy(const scene *s)
{
    double sum = 0;
    for (int i = 0; i < s->marbles; i++) {
        mb_vec3 v = mb_world_velocity(s->world, i), spin = mb_world_spin(s->world, i) * RADIUS;
        sum += MB_GRAVITY * position(s, i).y + 0.5 * mb_dot(v, v) + 0.2 * mb_dot(spin, spin);
    }
    return sum;
}

static void a_closed_scene_never_gains_energy(void **state)
{
    (void)state;
    mb_random random = {2};
    for (int trial = 0; trial < 12; trial++) {
        scene s = {
            .surface = {.friction = trial % 3 ? mb_random_between(&random, 0, 0.6f) : 0,
                        .restitution = trial % 2 ? mb_random_between(&random, 0, 1) : 0.97f}};
        add_floor(&s);
        mb_add_tube(&s.parts, MB_GLASS, -MB_Y, MB_Y * 20, 0, 0.25f, 0.01f);
        for (int i = 0; i < 72; i++) {
            int column = i % 3, row = i / 3 % 3, layer = i / 9;
            add_marble(&s, MB_VEC3(column - 1, layer + 1, row - 1) * 0.12f,
                       random_vector(&random, 3));
        }
        start(&s);
        double first = energy(&s), lowest = first;
        for (int i = 0; i < 3 * MB_STEP_RATE; i++) {
            step(&s);
            // What the contact springs hold is not counted, so a little can come back.
            assert_between(energy(&s), 0, fmin(first, lowest + 0.005 * first));
            lowest = fmin(lowest, energy(&s));
        }
        stop(&s);
    }
}

static void a_column_of_64_rests_at_its_true_height(void **state)
{
    (void)state;
    mb_random random = {3};
    for (int trial = 0; trial < 3; trial++) {
        scene s = {.surface = {0.2f, 0.3f, 0.004f, 0}};
        add_floor(&s);
        mb_add_tube(&s.parts, MB_GLASS, -MB_Y, MB_Y * 9, 0, RADIUS + 0.002f, 0.01f);
        for (int i = 0; i < 64; i++)
            add_marble(&s, MB_Y * (0.11f * (float)(i + 1)) + random_vector(&random, 0.001f), 0);
        start(&s);
        run(&s, 6);
        assert_near(position(&s, 63).y + RADIUS, 6.4, 0.064);
        mb_vec3 rest[64];
        memcpy(rest, mb_world_look(s.world).positions, sizeof rest);
        for (int i = 0; i < 2 * MB_STEP_RATE; i++) {
            step(&s);
            for (int marble = 0; marble < 64; marble++)
                assert_between(mb_length(position(&s, marble) - rest[marble]), 0, 1e-4);
        }
        stop(&s);
    }
}

static void marbles_at_30_metres_a_second_do_not_pass_through_each_other(void **state)
{
    (void)state;
    mb_random random = {4};
    for (int trial = 0; trial < 40; trial++) {
        scene s = {.surface = {.restitution = mb_random_between(&random, 0, 1)}};
        add_marble(&s, 0, MB_X * 30);
        add_marble(&s, MB_X * mb_random_between(&random, 0.2f, 0.6f),
                   MB_X * (trial % 2 ? -30.0f : 0));
        start(&s);
        run(&s, 0.1);
        assert_true(position(&s, 0).x < position(&s, 1).x);
        assert_between(s.max_overlap, 0, 0.02);
        stop(&s);
    }
}

static void a_fast_thin_part_pushes_resting_marbles_ahead_of_it(void **state)
{
    (void)state;
    mb_random random = {5};
    for (int trial = 0; trial < 20; trial++) {
        scene s = {.surface = {.restitution = 0.3f}, .drive_speed = MB_MAX_PART_SPEED};
        add_floor(&s);
        add_box(&s, MB_VEC3(-0.003f, 0, -1), MB_VEC3(0, 1, 1))->motion =
            add_motor(&s, (mb_drive){.stroke = 2}, MB_SLIDE, MB_X);
        float first = mb_random_between(&random, 0.1f, 0.5f);
        add_marble(&s, MB_VEC3(first, RADIUS, 0), 0);
        add_marble(&s, MB_VEC3(first + mb_random_between(&random, 0.101f, 0.12f), RADIUS, 0), 0);
        start(&s);
        run(&s, 0.15);
        assert_between(position(&s, 0).x, 1.5 + RADIUS - 0.005, position(&s, 1).x);
        assert_between(s.max_overlap, 0, 0.1);
        stop(&s);
    }
}

static void a_pinch_is_reported_before_the_marble_is_forced_through(void **state)
{
    (void)state;
    for (int speed = 1; speed <= 10; speed += 3) {
        scene s = {.drive_speed = (float)speed};
        add_floor(&s);
        add_box(&s, MB_VEC3(-1, 0.2f, -1), MB_VEC3(1, 0.203f, 1))->motion =
            add_motor(&s, (mb_drive){.stroke = 0.3f}, MB_SLIDE, -MB_Y);
        add_marble(&s, MB_Y * RADIUS, 0);
        start(&s);
        mb_error error = {0};
        for (int i = 0; i < MB_STEP_RATE && mb_world_step(s.world, &s.drive_speed, &error); i++)
            assert_between(position(&s, 0).y, 0, 0.2 - mb_world_look(s.world).drives[0]);
        assert_non_null(strstr(error.message, "marble 0 is pinched"));
        stop(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_reaches_e_squared_of_its_drop),
        cmocka_unit_test(a_closed_scene_never_gains_energy),
        cmocka_unit_test(a_column_of_64_rests_at_its_true_height),
        cmocka_unit_test(marbles_at_30_metres_a_second_do_not_pass_through_each_other),
        cmocka_unit_test(a_fast_thin_part_pushes_resting_marbles_ahead_of_it),
        cmocka_unit_test(a_pinch_is_reported_before_the_marble_is_forced_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
