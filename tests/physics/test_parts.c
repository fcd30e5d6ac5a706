// Marbles against each shape, fixed and moving.
#include "base/random.h"
#include "physics/scene.h"

static void a_marble_crosses_seams_without_a_bump(void **state)
{
    (void)state;
    for (int speed = 1; speed <= 9; speed += 2) {
        scene s = {0};
        for (int i = -1; i < 40; i++)
            add_box(&s, MB_VEC3(0.113f * (float)i, -0.008f, -1),
                    MB_VEC3(0.113f * (float)(i + 1), 0, 1));
        add_marble(&s, MB_Y * RADIUS, MB_X * (float)speed);
        start(&s);
        while (position(&s, 0).x < 4)
            assert_near(step(&s).positions[0].y, RADIUS, 1e-4);
        assert_near(mb_world_velocity(s.world, 0).x, speed, 0.001 * speed);
        assert_int_equal(s.hits, 0);
        stop(&s);
    }
}

static void a_marble_follows_a_pipe_round_its_bends(void **state)
{
    (void)state;
    scene s = {0};
    const mb_pipe_point way[] = {{.point = {0, 1, 0}},
                                 {{0, 0, 0}, .bend_radius = 0.25f},
                                 {{1, 0, 0}, .bend_radius = 0.25f},
                                 {.point = {1, 0, 1}}};
    mb_add_pipe(&s.parts, (mb_pipe_style){MB_GLASS, 0.055f, 0.004f, 0}, way, MB_COUNT(way));
    add_marble(&s, MB_Y * 0.9f, 0);
    start(&s);
    run(&s, 0.8);
    assert_near(position(&s, 0).x, 1, 0.006);
    assert_between(position(&s, 0).z, 0.25, 1);
    float without_loss = sqrtf(2 * MB_GRAVITY * 0.9f);
    assert_between(mb_world_velocity(s.world, 0).z, 0.9 * without_loss, without_loss);
    assert_between(s.max_overlap, 0, 0.02);
    stop(&s);
}

static void a_marble_thrown_across_a_bore_stays_out_of_its_wall(void **state)
{
    (void)state;
    scene s = {.surface = {.restitution = 0.3f}};
    mb_add_tube(&s.parts, MB_GLASS, MB_Y * -5, MB_Y, 0, 0.055f, 0.004f);
    add_marble(&s, MB_X * 0.004f, MB_Z * 3);
    start(&s);
    run(&s, 0.5);
    assert_between(s.max_overlap, 0, 0.02);
    stop(&s);
}

static void a_slot_lets_a_marble_out_only_if_it_is_wide_enough(void **state)
{
    (void)state;
    for (int degrees = 50; degrees <= 80; degrees += 30) {
        scene s = {0};
        mb_add_tube(&s.parts, MB_GLASS, -MB_X, MB_X, MB_Y, 0.055f, 0.004f)->half_slot =
            MB_DEGREES(degrees);
        add_marble(&s, 0, 0);
        start(&s);
        run(&s, 0.5);
        assert_int_equal(position(&s, 0).y < -1, degrees == 80);
        stop(&s);
    }
}

static void no_marble_tunnels_through_a_thin_part(void **state)
{
    (void)state;
    mb_random random = {3};
    for (int trial = 0; trial < 40; trial++) {
        scene s = {.surface = {.restitution = 0.3f}};
        if (trial % 2)
            add_box(&s, MB_VEC3(-1, -0.003f, -1), MB_VEC3(1, 0, 1));
        else
            mb_add_rod(&s.parts, MB_BRASS, -MB_X, MB_X, 0.004f);
        add_marble(&s, MB_Y * mb_random_between(&random, 0.2f, 0.4f),
                   MB_Y * -mb_random_between(&random, 8, 30));
        start(&s);
        run(&s, 0.1);
        assert_between(position(&s, 0).y, RADIUS, 2);
        assert_between(s.max_overlap, 0, 0.01);
        stop(&s);
    }
}

static void a_belt_carries_a_marble_and_stays_in_place(void **state)
{
    (void)state;
    scene s = {.surface = {.friction = 0.5f}, .drive_speed = 1.4f};
    add_floor(&s)->motion = add_motor(&s, (mb_drive){0}, MB_BELT, MB_X);
    add_marble(&s, MB_Y * RADIUS, 0);
    start(&s);
    run(&s, 0.5);
    assert_near(mb_world_velocity(s.world, 0).x, 1.4 * 2 / 7, 0.005);
    stop(&s);
}

static void a_turning_vane_throws_a_marble(void **state)
{
    (void)state;
    scene s = {.drive_speed = 4};
    add_floor(&s);
    add_box(&s, MB_VEC3(0, 0.01f, -0.004f), MB_VEC3(0.6f, 0.1f, 0.004f))->motion =
        add_motor(&s, (mb_drive){0}, MB_SPIN, MB_Y);
    add_marble(&s, MB_VEC3(0, RADIUS, -0.5f), 0);
    start(&s);
    run(&s, 0.38);
    assert_near(mb_length(mb_world_velocity(s.world, 0)), 2, 0.05);
    assert_between(s.max_overlap, 0, 0.02);
    stop(&s);
}

static void a_marble_falls_as_soon_as_its_support_slides_away(void **state)
{
    (void)state;
    scene s = {0};
    add_box(&s, MB_VEC3(-0.05f, -0.008f, -0.05f), MB_VEC3(0.05f, 0, 0.05f))->motion =
        add_motor(&s, (mb_drive){.stroke = 0.2f}, MB_SLIDE, MB_Z);
    add_marble(&s, MB_Y * RADIUS, 0);
    start(&s);
    run(&s, 2);
    s.drive_speed = 100;
    assert_near(step(&s).drives[0], MB_MAX_PART_SPEED / MB_STEP_RATE, 1e-6);
    run(&s, 0.2);
    assert_near(mb_world_velocity(s.world, 0).y, -MB_GRAVITY * 0.197, 0.03);
    assert_near(mb_world_look(s.world).drives[0], 0.2, 1e-6);
    stop(&s);
}

static void a_motor_stalls_rather_than_crush_a_marble(void **state)
{
    (void)state;
    scene s = {.drive_speed = 1};
    add_floor(&s);
    add_box(&s, MB_VEC3(-1, 0.2f, -1), MB_VEC3(1, 0.21f, 1))->motion =
        add_motor(&s, (mb_drive){0.2f, .stall_force = MB_USUAL_STALL_FORCE}, MB_SLIDE, -MB_Y);
    add_marble(&s, MB_Y * RADIUS, 0);
    start(&s);
    run(&s, 0.5);
    assert_true(mb_world_look(s.world).stalled[0]);
    assert_between(s.max_overlap, 0.01, 0.04);
    s.drive_speed = -1;
    run(&s, 0.5);
    assert_near(mb_world_look(s.world).drives[0], 0, 1e-6);
    stop(&s);
}

static void a_beam_sees_only_a_marble_that_is_in_it(void **state)
{
    (void)state;
    scene s = {0};
    add_marble(&s, 0, 0);
    add_marble(&s, MB_X, 0);
    const mb_beam beams[] = {{{1.049f, 0, -1}, {1.049f, 0, 1}},
                             {{1.051f, 0, -1}, {1.051f, 0, 1}},
                             {{0.06f, 0, 0}, {0.94f, 0, 0}},
                             {{-1, -0.2f, 0}, {2, -0.2f, 0}}};
    for (int i = 0; i < MB_COUNT(beams); i++)
        assert_true(mb_push(&s.parts.beams, beams[i]));
    start(&s);
    assert_memory_equal(mb_world_look(s.world).in_beams, ((int[]){1, -1, -1, -1}), 4 * sizeof(int));
    run(&s, 0.2);
    assert_memory_equal(mb_world_look(s.world).in_beams, ((int[]){-1, -1, -1, 0}), 4 * sizeof(int));
    stop(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marble_crosses_seams_without_a_bump),
        cmocka_unit_test(a_marble_follows_a_pipe_round_its_bends),
        cmocka_unit_test(a_marble_thrown_across_a_bore_stays_out_of_its_wall),
        cmocka_unit_test(a_slot_lets_a_marble_out_only_if_it_is_wide_enough),
        cmocka_unit_test(no_marble_tunnels_through_a_thin_part),
        cmocka_unit_test(a_belt_carries_a_marble_and_stays_in_place),
        cmocka_unit_test(a_turning_vane_throws_a_marble),
        cmocka_unit_test(a_marble_falls_as_soon_as_its_support_slides_away),
        cmocka_unit_test(a_motor_stalls_rather_than_crush_a_marble),
        cmocka_unit_test(a_beam_sees_only_a_marble_that_is_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
