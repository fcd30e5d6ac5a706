// Marbles against each other and a floor: friction, spin, restitution and rolling resistance.
#include "physics/scene.h"

static float acceleration_on_slope(float angle, float friction)
{
    scene s = {.surface = {.friction = friction}};
    mb_pose slope = {0, mb_quat_about(MB_Z, -angle)};
    mb_add_box(&s.parts, MB_STEEL, slope, MB_VEC3(-1, -0.1f, -1), MB_VEC3(9, 0, 1));
    add_marble(&s, mb_to_world(slope, MB_Y * RADIUS), 0);
    start(&s);
    run(&s, 1);
    float speed = mb_length(mb_world_velocity(s.world, 0));
    stop(&s);
    return speed;
}

static void a_marble_rolls_or_slips_down_a_slope(void **state)
{
    (void)state;
    float angle = MB_DEGREES(20);
    assert_near(acceleration_on_slope(angle, 0.3f), 5 / 7.0 * MB_GRAVITY * sinf(angle), 0.01);
    assert_near(acceleration_on_slope(angle, 0.05f),
                MB_GRAVITY * (sinf(angle) - 0.05 * cosf(angle)), 0.01);
}

static void a_sliding_marble_spins_up_and_turns(void **state)
{
    (void)state;
    scene s = {.surface = {.friction = 0.3f}};
    add_floor(&s);
    add_marble(&s, MB_Y * RADIUS, MB_X * 1.4f);
    start(&s);
    run(&s, 0.5);
    assert_near(mb_world_velocity(s.world, 0).x, 1, 0.005);
    assert_near(mb_world_spin(s.world, 0).z, -1 / RADIUS, 0.1);
    mb_vec3 top = mb_unrotate(mb_world_look(s.world).rotations[0], MB_Y);
    run(&s, MB_PI / 2 * RADIUS);
    assert_near(mb_rotate(mb_world_look(s.world).rotations[0], top).x, 1, 0.002);
    stop(&s);
}

static void rolling_resistance_slows_and_stops_a_marble(void **state)
{
    (void)state;
    scene s = {.surface = {.friction = 0.5f, .rolling_resistance = 0.05f}};
    add_floor(&s);
    add_marble(&s, MB_Y * RADIUS, MB_X * 1.4f);
    start(&s);
    run(&s, 0.5);
    float earlier = mb_world_velocity(s.world, 0).x;
    run(&s, 1);
    assert_near(earlier - mb_world_velocity(s.world, 0).x, 5 / 7.0 * 0.05 * MB_GRAVITY, 0.005);
    run(&s, 2);
    mb_vec3 resting = position(&s, 0);
    run(&s, 2);
    assert_near(mb_length(position(&s, 0) - resting), 0, 1e-5);
    stop(&s);
}

static void a_bounce_is_one_hit_and_reaches_its_height(void **state)
{
    (void)state;
    for (int phase = 0; phase < 8; phase++) {
        scene s = {.surface = {.restitution = 0.7f}};
        float drop = 1 + 0.0013f * (float)phase, peak = 0;
        add_floor(&s);
        add_marble(&s, MB_Y * (RADIUS + drop), 0);
        start(&s);
        run(&s, 0.5);
        for (int i = 0; i < MB_STEP_RATE / 2; i++)
            peak = mb_max(peak, step(&s).positions[0].y - RADIUS);
        assert_near(peak / drop, 0.49, 0.015);
        assert_int_equal(s.hits, 1);
        assert_near(s.last_hit.time, sqrtf(2 * drop / MB_GRAVITY), 1.1 / MB_STEP_RATE);
        assert_near(s.last_hit.speed, sqrtf(2 * drop * MB_GRAVITY), 0.03);
        assert_int_equal(s.last_hit.materials[1], MB_STEEL);
        stop(&s);
    }
}

static void a_collision_keeps_momentum(void **state)
{
    (void)state;
    scene s = {.surface = {.restitution = 0.5f}};
    add_marble(&s, 0, MB_X * 12);
    add_marble(&s, MB_X * 0.51f, 0);
    start(&s);
    run(&s, 0.1);
    assert_near(mb_world_velocity(s.world, 0).x, 3, 0.01);
    assert_near(mb_world_velocity(s.world, 1).x, 9, 0.01);
    stop(&s);
}

static void a_near_miss_is_no_collision(void **state)
{
    (void)state;
    for (int phase = 0; phase < 8; phase++) {
        scene s = {0};
        add_marble(&s, 0, MB_X * 8);
        add_marble(&s, MB_VEC3(0.3f + 0.002f * (float)phase, 0, 2 * RADIUS + 0.0005f), 0);
        start(&s);
        run(&s, 0.1);
        assert_near(mb_world_velocity(s.world, 1).z, 0, 1e-3);
        stop(&s);
    }
}

// 14 m/s is a fall down the tallest lane.
static void a_falling_marble_does_not_sink_into_a_column(void **state)
{
    (void)state;
    for (int column = 0; column < 24; column += 1 + column / 3) {
        scene s = {.surface = {.restitution = 0.3f}};
        add_floor(&s);
        for (int i = 0; i < column; i++)
            add_marble(&s, MB_Y * (RADIUS * (float)(2 * i + 1)), 0);
        add_marble(&s, MB_Y * (RADIUS * 2.1f * (float)column + 0.5f), MB_Y * -14);
        start(&s);
        run(&s, 6);
        assert_between(s.max_overlap, 0, 0.05);
        for (int i = 0; i <= column; i++)
            assert_near(position(&s, i).y, RADIUS * (float)(2 * i + 1), 0.005);
        stop(&s);
    }
}

static void a_number_that_is_not_finite_stops_the_world(void **state)
{
    (void)state;
    scene s = {0};
    add_marble(&s, 0, 0);
    add_marble(&s, MB_X, MB_X * NAN);
    start(&s);
    mb_error error;
    assert_false(mb_world_step(s.world, NULL, &error));
    assert_string_equal(error.message, "the motion of marble 1 is not finite at 0.002 s");
    stop(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marble_rolls_or_slips_down_a_slope),
        cmocka_unit_test(a_sliding_marble_spins_up_and_turns),
        cmocka_unit_test(rolling_resistance_slows_and_stops_a_marble),
        cmocka_unit_test(a_bounce_is_one_hit_and_reaches_its_height),
        cmocka_unit_test(a_collision_keeps_momentum),
        cmocka_unit_test(a_near_miss_is_no_collision),
        cmocka_unit_test(a_falling_marble_does_not_sink_into_a_column),
        cmocka_unit_test(a_number_that_is_not_finite_stops_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
