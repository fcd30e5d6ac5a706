// What the rest of the program expects of each machine in mb_machines, and of the example, at a
// small size.
#include "machines/targets.h"
#include "scratch.h"

extern const mb_machine mb_drop;

enum {
    COLORS = 3,
    SMALL_SIDE = 4,
};

static mb_bake_result bake(const mb_machine *machine, target *t, int workers, const char *folder)
{
    int lanes = CLAMP(SMALL_SIDE, machine->lanes.least, machine->lanes.most);
    int rows = CLAMP(SMALL_SIDE, machine->rows.least, machine->rows.most);
    assert_in_range(lanes * rows, 1, MB_COUNT(t->cells));
    make_target(t, lanes, rows, machine->default_groups ? machine->default_groups(lanes) : 0,
                COLORS);
    t->options.workers = workers;
    mb_bake_result result;
    mb_error error;
    assert_ok(machine->bake(&t->options, folder, (mb_progress){0}, &result, &error), error);
    return result;
}

static void assert_recorded(const mb_machine *machine, const mb_bake_result *result,
                            const char *folder)
{
    mb_error error;
    mb_recording *recording = mb_recording_open(folder, &error);
    assert_ok(recording, error);
    assert_true(mb_recording_cast(recording)->painted == machine->painted);
    assert_near(mb_recording_duration(recording), result->duration, 1e-9);
    assert_non_null(mb_recording_landmark(recording, "machine"));
    const mb_landmark *picture = mb_recording_landmark(recording, "picture");
    assert_non_null(picture);
    mb_vec3 size = picture->bounds.high - picture->bounds.low;
    assert_near(size.x / size.y / machine->aspect(result->picture.lanes, result->picture.rows), 1,
                0.05);
    mb_recording_close(recording);
}

static void assert_works(const mb_machine *machine, const char *folder)
{
    print_message("%s\n", machine->name);
    target t;
    mb_bake_result shared = bake(machine, &t, 2, folder), alone = bake(machine, &t, 1, folder);
    assert_int_equal(shared.state_hash, alone.state_hash);
    assert_null(alone.stall);
    assert_true(alone.painted == machine->painted);
    assert_int_equal(alone.marbles, t.picture.lanes * t.picture.rows);
    assert_int_equal(machine->painted ? alone.landed : alone.correct, alone.marbles);
    if (!machine->painted)
        assert_memory_equal(alone.picture.cells, t.cells, (size_t)alone.marbles);
    assert_between(alone.max_overlap, 0, 0.06);
    assert_recorded(machine, &alone, folder);

    mb_plan plan;
    mb_error error;
    assert_ok(machine->plan(&t.options, &plan, &error), error);
    assert_between(alone.duration, plan.expected / 2, 2 * plan.long_run);
    mb_bake_result_destroy(&shared);
    mb_bake_result_destroy(&alone);
}

static void each_makes_its_picture_as_planned_on_any_number_of_workers(void **state)
{
    for (const mb_machine *machine = mb_machines; machine->name; machine++)
        assert_works(machine, *state);
    assert_works(&mb_drop, *state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_makes_its_picture_as_planned_on_any_number_of_workers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
