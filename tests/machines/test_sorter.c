// Whole runs: every layout sorts, faults are survived or reported, and the recording is true.
#include <string.h>

#include "machines/targets.h"
#include "scratch.h"

static mb_bake_result finish(mb_sorter_run *run)
{
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_sorter_read_result(run, &result, &error), error);
    mb_sorter_run_destroy(run);
    return result;
}

static void assert_sorted(mb_bake_result result, const target *t)
{
    assert_null(result.stall);
    assert_int_equal(result.correct, t->picture.lanes * t->picture.rows);
    assert_memory_equal(result.picture.cells, t->cells, (size_t)result.marbles);
    assert_between(result.max_overlap, 0, 0.05);
    mb_bake_result_destroy(&result);
}

static void every_kind_of_layout_sorts(void **state)
{
    (void)state;
    // One marble, wheels, the narrowest rails, unequal groups, and a group wider than its feeder.
    const int layouts[][3] = {{1, 1, 1}, {3, 13, 3}, {4, 4, 2}, {11, 3, 3}, {13, 2, 1}};
    for (int i = 0; i < MB_COUNT(layouts); i++) {
        target t;
        make_target(&t, layouts[i][0], layouts[i][1], layouts[i][2], 4);
        mb_sorter_run run;
        for (start_run(&run, &t); is_running(&run); advance(&run))
            mb_sorter_control(&run);
        assert_sorted(finish(&run), &t);
    }
}

static void sort_with_a_sticking_gate(int lanes, int shutter, int pin)
{
    target t;
    make_target(&t, lanes, 4, 1, 2);
    mb_sorter_run run;
    for (start_run(&run, &t); is_running(&run); advance(&run)) {
        mb_sorter_control(&run);
        if (run.controllers[0].overshoots < 3)
            run.speeds[shutter] = run.speeds[pin] = 0;
    }
    assert_int_equal(run.controllers[0].overshoots, 3);
    assert_sorted(finish(&run), &t);
}

static void the_picture_ends_right_after_a_gate_has_stuck_shut(void **state)
{
    (void)state;
    sort_with_a_sticking_gate(5, MB_MOTOR_SHUTTER(0), MB_MOTOR_PIN(0));
    sort_with_a_sticking_gate(1, MB_MOTOR_TRAPDOOR, MB_MOTOR_TRAPDOOR);
}

static void a_dead_belt_is_reported_as_a_stall(void **state)
{
    (void)state;
    for (int groups = 1; groups <= 2; groups++) {
        target t;
        make_target(&t, 2, 4, groups, 6);
        mb_sorter_run run;
        for (start_run(&run, &t); is_running(&run); advance(&run)) {
            mb_sorter_control(&run);
            run.speeds[MB_MOTOR_BELT] = 0;
        }
        double last_progress = run.last_progress;
        mb_vec3 riser_foot = run.machine.groups[0].at.outlet;
        riser_foot.z = MB_RISER_Z + 0.15f;
        mb_bake_result result = finish(&run);
        assert_near(result.duration, last_progress + 60, 0.01);
        assert_in_range(result.correct, 0, 7);
        assert_non_null(memchr(result.picture.cells, MB_EMPTY_CELL, 8));
        assert_non_null(strstr(result.stall, "lane 1 has "));
        assert_non_null(strstr(result.stall, "80ff, is in the reject pipe or riser at ("));
        mb_vec3 shown = (result.stall_place.low + result.stall_place.high) / 2;
        assert_between(mb_length(shown - riser_foot), 0, 0.25);
        mb_bake_result_destroy(&result);
    }
}

static void a_wrong_marble_is_not_counted_right(void **state)
{
    (void)state;
    target t;
    make_target(&t, 2, 1, 1, 2);
    t.cells[0] = 0;
    t.cells[1] = 1;
    mb_sorter_run run;
    start_run(&run, &t);
    static const uint8_t swapped[] = {1, 0};
    run.controllers[0] = mb_make_controller(2, 1, swapped);
    for (; is_running(&run); advance(&run))
        mb_sorter_control(&run);
    mb_bake_result result = finish(&run);
    assert_int_equal(result.correct, 0);
    assert_memory_equal(result.picture.cells, swapped, 2);
    mb_bake_result_destroy(&result);
}

// Runs the bake again beside its recording.
static void the_recording_is_within_its_bound_at_every_step(void **state)
{
    target t;
    make_target(&t, 5, 4, 1, 3);
    mb_bake_result baked;
    mb_error error;
    assert_ok(mb_sorter_bake(&t.options, *state, (mb_progress){0}, &baked, &error), error);
    mb_recording *recording = mb_recording_open(*state, &error);
    assert_ok(recording, error);
    mb_sorter_run run;
    size_t hits = 0, recorded_hits = 0;
    for (start_run(&run, &t), mb_sorter_control(&run); is_running(&run); mb_sorter_control(&run)) {
        advance(&run);
        mb_world_view view = mb_world_look(run.world);
        hits += (size_t)view.hit_count;
        for (int marble = 0; marble < run.cast.marble_count; marble++) {
            mb_pose pose = mb_recording_marble(recording, marble, view.time);
            assert_between(mb_length(pose.position - view.positions[marble]), 0,
                           0.05 * MB_DIAMETER);
            assert_between(fabsf(mb_quat_dot(pose.rotation, view.rotations[marble])), cos(0.05),
                           1.001);
        }
    }
    mb_recording_hits(recording, &recorded_hits);
    assert_int_equal(recorded_hits, hits);
    assert_int_equal(mb_world_hash(run.world), baked.state_hash);
    assert_memory_equal(mb_recording_cast(recording)->marble_colors, run.colors, 20);
    mb_recording_close(recording);
    mb_sorter_run_destroy(&run);
    assert_sorted(baked, &t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_layout_sorts),
        cmocka_unit_test(the_picture_ends_right_after_a_gate_has_stuck_shut),
        cmocka_unit_test(a_dead_belt_is_reported_as_a_stall),
        cmocka_unit_test(a_wrong_marble_is_not_counted_right),
        scratch_test(the_recording_is_within_its_bound_at_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
