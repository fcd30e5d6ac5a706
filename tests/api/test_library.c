// What a program gets from the public header alone.
#include <marbles/marbles.h>

#include "testing.h"

static const marbles_part floor_part = {.position = {0, -0.1f, 0}, .half_size = {9, 0.1f, 9}};

// One marble, at `position`.
static marbles_world *start(marbles_vec3 position, marbles_options options)
{
    options.marble_count = 1;
    options.positions = &position;
    marbles_error error;
    marbles_world *world = marbles_create(&options, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

static marbles_marble run(marbles_world *world, double seconds, const float *speeds)
{
    for (long i = 0; i < lround(seconds * MARBLES_STEP_RATE); i++)
        assert_true(marbles_step(world, speeds, NULL));
    marbles_marble marble;
    assert_true(marbles_get_marble(world, 0, &marble));
    return marble;
}

static void a_marble_alone_is_thrown(void **state)
{
    (void)state;
    marbles_world *world =
        start((marbles_vec3){1, 2, 3}, (marbles_options){.velocities = &(marbles_vec3){4, 0, -5}});
    marbles_marble marble = run(world, 1, NULL);
    assert_near(marble.pose.position.x, 5, 1e-3);
    assert_near(marble.pose.position.y, 2 - 9.81 / 2, 0.01);
    assert_near(marble.pose.position.z, -2, 1e-3);
    assert_near(marble.velocity.y, -9.81, 1e-3);
    assert_near(marble.pose.rotation.w, 1, 1e-6);
    assert_near(marbles_get_status(world).time, 1, 1e-9);
    assert_false(marbles_get_marble(world, 1, &marble));
    assert_false(marbles_get_marble(world, -1, &marble));
    assert_false(marbles_get_part(world, 0, &marble.pose));
    marbles_destroy(world);
}

static void each_shape_holds_a_marble_of_each_size(void **state)
{
    (void)state;
    const struct {
        marbles_part part;
        float radius, resting_height;
    } cases[] = {
        {floor_part, 0, 0.05f},
        {floor_part, 0.005f, 0.005f},
        {floor_part, 1, 1},
        // A quarter turn about x stands it on end.
        {{MARBLES_CYLINDER, .rotation = {2, 0, 0, 2}, .radius = 1, .half_length = 0.3f}, 0, 0.35f},
        {{MARBLES_TUBE, {0, 1, 0}, .radius = 0.8f, .half_length = 1, .wall = 0.1f}, 0, 0.25f},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        marbles_world *world = start(
            (marbles_vec3){0, cases[i].resting_height + 0.1f, 0},
            (marbles_options){.radius = cases[i].radius, .part_count = 1, .parts = &cases[i].part});
        assert_near(run(world, 1, NULL).pose.position.y, cases[i].resting_height, 1e-4);
        assert_between(marbles_get_status(world).overlap, 0, 0.01);
        marbles_destroy(world);
    }
}

static void a_belt_drags_a_marble_by_its_own_surface(void **state)
{
    (void)state;
    const marbles_surface surfaces[] = {{.friction = 0}, {.friction = 0.5f}};
    for (int rough = 0; rough <= 1; rough++) {
        marbles_part belt = floor_part;
        belt.motion = MARBLES_BELT;
        belt.axis.x = 1;
        belt.surface = rough;
        marbles_world *world =
            start((marbles_vec3){0, 0.05f, 0}, (marbles_options){.part_count = 1,
                                                                 .parts = &belt,
                                                                 .motor_count = 1,
                                                                 .motors = &(marbles_motor){0},
                                                                 .surface_count = 2,
                                                                 .surfaces = surfaces});
        // A solid sphere ends up rolling, at 2/7 of the belt's speed.
        marbles_marble marble = run(world, 0.5, &(float){0.7f});
        assert_near(marble.velocity.x, rough * 0.2, 1e-3);
        assert_near(marble.spin.z, rough * 0.5 / 0.05, 0.05);
        marbles_destroy(world);
    }
}

static void parts_follow_their_motors(void **state)
{
    (void)state;
    const marbles_vec3 size = {0.1f, 0.1f, 0.1f};
    const marbles_part parts[] = {
        {.half_size = size, .motion = MARBLES_SLIDE, .motor = 1, .axis = {2, 0, 0}},
        {.half_size = size, .motion = MARBLES_CRANK, .axis = {0, 0.3f, 0}},
        {.half_size = size, .motion = MARBLES_SPIN, .axis = {0, 0, 5}, .pivot = {1, 0, 0}},
    };
    const marbles_motor motors[] = {{.stroke = 0}, {.stroke = 0.25f}};
    marbles_world *world = start(
        (marbles_vec3){9, 0, 0},
        (marbles_options){.part_count = 3, .parts = parts, .motor_count = 2, .motors = motors});
    marbles_error error;
    assert_false(marbles_step(world, (float[]){0, NAN}, &error));
    assert_string_equal(error.message, "motor_speeds[1] is not finite");
    run(world, 1, (float[]){M_PI / 2, 1});
    run(world, 0.1, NULL);
    marbles_pose slide, crank, spin;
    assert_true(marbles_get_part(world, 0, &slide));
    assert_true(marbles_get_part(world, 1, &crank));
    assert_true(marbles_get_part(world, 2, &spin));
    assert_near(slide.position.x, 0.5, 1e-5);
    assert_near(crank.position.y, 0.3, 1e-5);
    assert_near(spin.position.x, 1, 1e-5);
    assert_near(spin.position.y, -1, 1e-5);
    assert_near(spin.rotation.z, M_SQRT1_2, 1e-5);
    marbles_destroy(world);
}

static void a_press_stalls_or_stops_the_world(void **state)
{
    (void)state;
    const marbles_part parts[] = {floor_part,
                                  {.position = {0, 0.25f, 0},
                                   .half_size = {1, 0.1f, 1},
                                   .motion = MARBLES_SLIDE,
                                   .axis = {0, -1, 0}}};
    marbles_motor motor = {.stroke = 0.15f, .stalls = true};
    marbles_options options = {.part_count = 2, .parts = parts, .motor_count = 1, .motors = &motor};
    marbles_world *world = start((marbles_vec3){0, 0.05f, 0}, options);
    assert_near(run(world, 1, &(float){0.2f}).pose.position.y, 0.05, 0.002);
    marbles_destroy(world);

    motor.stalls = false;
    world = start((marbles_vec3){0, 0.05f, 0}, options);
    marbles_error first, later;
    while (marbles_step(world, &(float){0.2f}, &first))
        assert_between(marbles_get_status(world).time, 0, 1);
    double stopped = marbles_get_status(world).time;
    assert_false(marbles_step(world, &(float){-1}, &later));
    assert_string_equal(later.message, first.message);
    assert_near(marbles_get_status(world).time, stopped, 0);
    marbles_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marble_alone_is_thrown),
        cmocka_unit_test(each_shape_holds_a_marble_of_each_size),
        cmocka_unit_test(a_belt_drags_a_marble_by_its_own_surface),
        cmocka_unit_test(parts_follow_their_motors),
        cmocka_unit_test(a_press_stalls_or_stops_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
