#include <stdlib.h>

#include "physics/rubs.h"
#include "physics/scene.h"

static const mb_surface grippy = {.friction = 0.5f};

// Frees the world. Of several rubs, gives the last.
static int count_rubs(scene *s, mb_rub *last)
{
    mb_rub_list rubs = {0};
    mb_error error;
    uint64_t before = mb_world_hash(s->world);
    assert_true(mb_world_rubs(s->world, &rubs, &error));
    assert_int_equal(mb_world_hash(s->world), before);
    *last = rubs.count ? rubs.items[rubs.count - 1] : (mb_rub){0};
    free(rubs.items);
    stop(s);
    return rubs.count;
}

static void a_rolling_marble_rubs_but_a_resting_or_flying_one_does_not(void **state)
{
    (void)state;
    scene s = {.surface = grippy};
    add_floor(&s);
    add_marble(&s, MB_VEC3(0, RADIUS, 0), MB_VEC3(1.4f, 0, 0));
    add_marble(&s, MB_VEC3(0, RADIUS, 2), 0);
    add_marble(&s, MB_VEC3(0, 9, 4), MB_VEC3(1, 0, 0));
    start(&s);
    run(&s, 0.5);
    mb_vec3 contact = position(&s, 0) - MB_Y * RADIUS;
    mb_rub rub;
    assert_int_equal(count_rubs(&s, &rub), 1);
    assert_int_equal(rub.material, MB_STEEL);
    assert_near(rub.time, 0.5, 1e-9);
    assert_near(rub.speed, 1.4 * 5 / 7, 0.01);
    assert_near(rub.load, 1, 0.02);
    assert_near(mb_length(rub.position - contact), 0, 1e-4);
}

static void marbles_that_roll_side_by_side_are_pooled(void **state)
{
    (void)state;
    scene s = {.surface = grippy};
    add_floor(&s);
    add_marble(&s, MB_VEC3(-0.4f, RADIUS, -0.1f), MB_VEC3(0.7f, 0, 0));
    add_marble(&s, MB_VEC3(-0.5f, RADIUS, 0.1f), MB_VEC3(1.4f, 0, 0));
    start(&s);
    run(&s, 0.5);
    mb_rub rub;
    assert_int_equal(count_rubs(&s, &rub), 1);
    assert_near(rub.load, 2, 0.04);
    assert_near(rub.speed, sqrt((0.5 * 0.5 + 1) / 2), 0.01);
    assert_near(rub.position.z, (-0.1 * 0.5 * 0.5 + 0.1) / 1.25, 0.002);
}

static void a_belt_rubs_a_marble_that_it_leaves_behind(void **state)
{
    (void)state;
    scene s = {.surface.friction = 0, .drive_speed = 2};
    add_floor(&s)->motion = add_motor(&s, (mb_drive){0}, MB_BELT, MB_X);
    add_marble(&s, MB_VEC3(0, RADIUS, 0), 0);
    start(&s);
    run(&s, 0.2);
    mb_rub rub;
    assert_int_equal(count_rubs(&s, &rub), 1);
    assert_near(rub.speed, 2 / sqrt(2), 0.01); // over the belt, but not over the marble
}

static void a_marble_that_slides_off_another_rubs_it(void **state)
{
    (void)state;
    scene s = {0};
    add_floor(&s);
    add_box(&s, MB_VEC3(-1, 0, -1), MB_VEC3(-RADIUS, RADIUS, 1));
    add_marble(&s, MB_VEC3(0, RADIUS, 0), 0);
    add_marble(&s, MB_VEC3(0, 3 * RADIUS, 0), MB_VEC3(0.25f, 0, 0));
    start(&s);
    run(&s, 0.1);
    float speed = mb_length(mb_world_velocity(s.world, 1));
    mb_rub rub;
    assert_int_equal(count_rubs(&s, &rub), 1);
    assert_int_equal(rub.material, MB_MARBLE);
    assert_near(rub.speed, speed / 2, 0.01);
    assert_between(rub.load, 0.7, 1.3); // that of the last sub-step, which swings on a curve
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rolling_marble_rubs_but_a_resting_or_flying_one_does_not),
        cmocka_unit_test(marbles_that_roll_side_by_side_are_pooled),
        cmocka_unit_test(a_belt_rubs_a_marble_that_it_leaves_behind),
        cmocka_unit_test(a_marble_that_slides_off_another_rubs_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
