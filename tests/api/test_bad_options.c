// Each wrong option is refused by name.
#include <marbles/marbles.h>
#include <stdlib.h>

#include "base/random.h"
#include "testing.h"

static const marbles_vec3 origin;

#define ONE_MARBLE .marble_count = 1, .positions = &origin
#define CUBE .half_size = {1, 1, 1}

static void assert_refused(marbles_options options, const char *message)
{
    marbles_error error;
    assert_null(marbles_create(&options, &error));
    assert_string_equal(error.message, message);
}

static void wrong_options_are_named(void **state)
{
    (void)state;
    const struct {
        marbles_options options;
        const char *message;
    } cases[] = {
        {{0}, "marble_count cannot be 0; use 1 to 1000000"},
        {{1000001, .positions = &origin}, "marble_count cannot be 1000001; use 1 to 1000000"},
        {{.marble_count = 2}, "marble_count is 2, but positions is NULL"},
        {{1, .positions = &(marbles_vec3){0, NAN, 0}},
         "positions[0] cannot be (0, nan, 0); use a length of 0 to 1000"},
        {{ONE_MARBLE, .velocities = &(marbles_vec3){31, 0, 0}},
         "velocities[0] cannot be (31, 0, 0); use a length of 0 to 30"},
        {{ONE_MARBLE, .radius = -1}, "radius cannot be -1; use 0.005 to 1"},
        {{ONE_MARBLE, .radius = NAN}, "radius cannot be nan; use 0.005 to 1"},
        {{ONE_MARBLE, .workers = -1}, "workers cannot be -1; use 0 to 1024"},
        {{ONE_MARBLE, .part_count = -1}, "part_count cannot be -1; use 0 to 10000"},
        {{ONE_MARBLE, .parts = &(marbles_part){CUBE}}, "part_count is 0, but parts is given"},
        {{ONE_MARBLE, .surface_count = 9}, "surface_count cannot be 9; use 0 to 8"},
        {{ONE_MARBLE, .surface_count = 1, .surfaces = &(marbles_surface){.restitution = 1.5f}},
         "surfaces[0].restitution cannot be 1.5; use 0 to 1"},
        {{ONE_MARBLE, .motor_count = 1, .motors = &(marbles_motor){.stroke = -1}},
         "motors[0].stroke cannot be -1; use 0 to 1000"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i].options, cases[i].message);
    assert_null(marbles_create(NULL, NULL));
    marbles_destroy(NULL);
}

static void wrong_parts_are_named(void **state)
{
    (void)state;
    const struct {
        marbles_part part;
        const char *message;
    } cases[] = {
        {{.half_size = {1, 0, 1}}, "parts[0].half_size.y cannot be 0; use 1e-05 to 1000"},
        {{MARBLES_TUBE, .radius = 1, .half_length = 1},
         "parts[0].wall cannot be 0; use 1e-05 to 1000"},
        {{.shape = 3}, "parts[0].shape is not a marbles_shape"},
        {{CUBE, .rotation = {INFINITY, 0, 0, 1}}, "parts[0].rotation is not finite"},
        {{CUBE, .surface = 1}, "parts[0].surface cannot be 1; surface_count is 1"},
        {{CUBE, .motion = 5}, "parts[0].motion is not a marbles_motion"},
        {{CUBE, .motion = MARBLES_SPIN, .motor = 1},
         "parts[0].motor cannot be 1; motor_count is 1"},
        {{CUBE, .motion = MARBLES_SPIN},
         "parts[0].axis cannot be (0, 0, 0); use a length of 1e-05 to 1000"},
        {{CUBE, .motion = MARBLES_SLIDE, .axis = {1, 0, 0}},
         "part 0 slides, so its drive needs a stroke"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused((marbles_options){ONE_MARBLE, .part_count = 1, .parts = &cases[i].part,
                                         .motor_count = 1, .motors = &(marbles_motor){0}},
                       cases[i].message);
}

static void marbles_may_touch_but_not_start_inside_each_other(void **state)
{
    (void)state;
    mb_random random = {1};
    for (int i = 0; i < 400; i++) {
        float draws[6];
        for (int j = 0; j < 6; j++)
            draws[j] = mb_random_between(&random, -1, 1);
        float scale = (i % 8 ? 0.097f : 0.1f) / hypotf(hypotf(draws[3], draws[4]), draws[5]);
        const marbles_vec3 pair[] = {{draws[0], draws[1], draws[2]},
                                     {draws[0] + scale * draws[3], draws[1] + scale * draws[4],
                                      draws[2] + scale * draws[5]}};
        marbles_world *world = marbles_create(&(marbles_options){2, .positions = pair}, NULL);
        assert_int_equal(world != NULL, i % 8 == 0);
        marbles_destroy(world);
    }
    marbles_vec3 *crowd = calloc(MARBLES_MAX_MARBLES, sizeof *crowd);
    assert_refused((marbles_options){MARBLES_MAX_MARBLES, .positions = crowd},
                   "marbles 0 and 1 start 0 apart, but their diameter is 0.1");
    free(crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_options_are_named),
        cmocka_unit_test(wrong_parts_are_named),
        cmocka_unit_test(marbles_may_touch_but_not_start_inside_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
