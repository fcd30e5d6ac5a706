// Small cascades: the fall is honest, the paint follows the resting places, and faults are told.
#include <string.h>

#include "machines/cascade/run.h"
#include "scratch.h"

enum {
    LANES = 24,
    ROWS = 12,
    MARBLES = LANES * ROWS
};

// Four colours, one to a quarter.
static mb_mosaic quarters(uint8_t *cells, int lanes, int rows)
{
    for (int i = 0; i < lanes * rows; i++)
        cells[i] = (uint8_t)(2 * (i / lanes >= rows / 2) + (i % lanes >= lanes / 2));
    return (mb_mosaic){lanes, rows, {4, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 9, 9}}}, cells};
}

static void start(mb_cascade_run *run, const mb_mosaic *target)
{
    mb_error error;
    assert_ok(mb_cascade_run_create(run, &(mb_bake_options){target, 0, 1, 1}, &error), error);
}

static void step(mb_cascade_run *run)
{
    mb_error error;
    assert_ok(mb_world_step(run->world, run->speeds, &error), error);
}

static void assert_apart(const mb_vec3 *positions, int count, float allowed)
{
    for (int a = 0; a < count; a++)
        for (int b = 0; b < a; b++)
            assert_between(mb_length(positions[a] - positions[b]),
                           MB_CASCADE_DIAMETER * (1 - allowed), 100);
}

static void assert_painted_by_place(const mb_recording *recording, const mb_cascade_layout *layout)
{
    const mb_cast *cast = mb_recording_cast(recording);
    assert_true(cast->painted);
    for (int marble = 0; marble < MARBLES; marble++) {
        assert_true(mb_recording_marble(recording, marble, 0).position.y > layout->hinges);
        mb_vec3 end = mb_recording_marble(recording, marble, INFINITY).position;
        assert_between(end.y, 0.045, layout->picture_height + 0.3);
        float above_middle = end.y - layout->picture_height / 2;
        if (fabsf(end.x) > 0.001f)
            assert_int_equal(cast->marble_colors[marble] % 2, end.x > 0);
        if (fabsf(above_middle) > 0.05f)
            assert_int_equal(cast->marble_colors[marble] / 2, above_middle < 0);
    }
}

static void the_heap_shows_the_target_and_the_recording_says_it_is_painted(void **folder)
{
    uint8_t cells[MARBLES];
    mb_mosaic target = quarters(cells, LANES, ROWS);
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_cascade_bake(&(mb_bake_options){&target, 0, 1, 1}, *folder, (mb_progress){0},
                              &result, &error),
              error);
    assert_null(result.stall);
    assert_true(result.painted && result.landed == MARBLES && result.correct == 0);
    assert_between(result.max_overlap, 1e-3, 0.05);
    int alike = 0;
    for (int i = 0; i < MARBLES; i++)
        alike += result.picture.cells[i] == cells[i];
    assert_in_range(alike, 0.93 * MARBLES, MARBLES);
    mb_bake_result_destroy(&result);

    mb_recording *recording = mb_recording_open(*folder, &error);
    assert_ok(recording, error);
    mb_cascade_layout layout = mb_make_cascade_layout(LANES, ROWS);
    assert_painted_by_place(recording, &layout);
    mb_recording_close(recording);
}

static void marbles_stay_apart_in_the_case_and_end_at_rest(void **state)
{
    (void)state;
    enum {
        WIDE = 17,
        COUNT = WIDE * ROWS
    };
    uint8_t cells[COUNT];
    mb_mosaic target = quarters(cells, WIDE, ROWS);
    mb_cascade_run run;
    start(&run, &target);
    assert_apart(mb_world_look(run.world).positions, COUNT, 0);
    for (int steps = 0; mb_cascade_control(&run); steps++, step(&run)) {
        mb_world_view view = mb_world_look(run.world);
        float floor = run.layout.picture_height - (float)view.drives[MB_DRIVE_FLOOR];
        for (int marble = 0; marble < COUNT; marble++) {
            mb_vec3 p = view.positions[marble];
            assert_near(p.x, 0, run.layout.half_width - 0.045);
            assert_between(p.y, floor + 0.045, run.layout.top);
            assert_near(p.z, 0, MB_CASCADE_HALF_DEPTH - 0.045);
        }
        if (steps % 64 == 0)
            assert_apart(view.positions, COUNT, 0.05f);
    }
    assert_true(run.finished);
    for (int marble = 0; marble < COUNT; marble++)
        assert_between(mb_length(mb_world_velocity(run.world, marble)), 0, 0.05);
    mb_cascade_run_destroy(&run);
}

static void doors_that_stay_shut_are_reported_as_a_stall(void **state)
{
    (void)state;
    uint8_t cells[144], colors[144];
    mb_mosaic target = quarters(cells, 12, 12);
    mb_cascade_run run;
    for (start(&run, &target); mb_cascade_control(&run); step(&run))
        run.speeds[MB_DRIVE_DOORS] = 0;
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_cascade_paint(&run, &target, colors, &result, &error), error);
    mb_cascade_run_destroy(&run);
    assert_near(result.duration, MB_CASCADE_STALL_SECONDS, 0.01);
    assert_int_equal(result.landed, 0);
    for (int i = 0; i < 144; i++)
        assert_int_equal(result.picture.cells[i], MB_EMPTY_CELL);
    assert_non_null(
        strstr(result.stall, "0 of 144 marbles in the bin\n  marble 0 is in the hopper"));
    assert_non_null(strstr(result.stall, "and 124 more"));
    mb_bake_result_destroy(&result);
}

static void sizes_past_the_limits_are_refused(void **state)
{
    (void)state;
    const int sizes[][2] = {{11, 12}, {12, 11}, {401, 12}, {12, 401}, {200, 251}};
    for (int i = 0; i < MB_COUNT(sizes); i++) {
        mb_mosaic target = {.lanes = sizes[i][0], .rows = sizes[i][1]};
        mb_bake_result result;
        mb_error error;
        assert_false(mb_cascade_bake(&(mb_bake_options){.target = &target}, "", (mb_progress){0},
                                     &result, &error));
        assert_error(error, MB_BAD_INPUT, "a cascade cannot have");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_heap_shows_the_target_and_the_recording_says_it_is_painted),
        cmocka_unit_test(marbles_stay_apart_in_the_case_and_end_at_rest),
        cmocka_unit_test(doors_that_stay_shut_are_reported_as_a_stall),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
