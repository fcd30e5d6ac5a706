#include "derby/kernel/physics.h"
#include "derby/series/audit.h"
#include "derby/series/series.h"
#include "derby/series/soak.h"
#include "derby/towers.h"

static mb_race *start(const mb_library *library, uint64_t seed, mb_mode mode, int marbles)
{
    mb_error error;
    mb_race *race = mb_race_create(library, (mb_race_setup){seed, mode, marbles}, &error);
    assert_ok(race, error);
    return race;
}

static uint64_t finish(mb_race *race)
{
    mb_error error;
    assert_ok(mb_race_run(race, &error), error);
    return mb_race_standing(race)->hash;
}

static uint64_t hash_of(const mb_library *library, uint64_t seed, mb_mode mode, int marbles)
{
    g_autoptr(mb_race) race = start(library, seed, mode, marbles);
    return finish(race);
}

// Links and receipts rest on these. If the kernel must change them, raise MB_KERNEL_VERSION.
static void every_instruction_set_gives_the_pinned_races(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    assert_int_equal(MB_KERNEL_VERSION, 1);
    assert_int_equal(library->hash, 0x875d61e9818de08b);
    const char *sets[] = {"baseline", "avx2", "avx512"};
    for (int i = 0; i < MB_COUNT(sets); i++) {
        g_setenv("MARBLES_ISA", sets[i], TRUE);
        assert_int_equal(hash_of(library, 7, MB_MODE_WIN, 6), 0xdbdb639418a1c345);
        assert_int_equal(hash_of(library, 7, MB_MODE_EXACTA, 60), 0x1667013d3ee515da);
    }
    assert_int_not_equal(hash_of(library, 7, MB_MODE_PLACE, 6),
                         hash_of(library, 7, MB_MODE_WIN, 6));
}

static void count_touch(void *count, const mb_touch *touch)
{
    (void)touch;
    ++*(int *)count;
}

static void a_race_is_the_same_however_it_is_run(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    static mb_race_result together[11];
    for (int i = 0; i < MB_COUNT(together); i++)
        together[i].setup = (mb_race_setup){i, i % MB_MODE_COUNT, 0};
    mb_error error;
    assert_ok(mb_run_races(library, together, MB_COUNT(together), 2, &error), error);

    g_autoptr(mb_race) watched = start(library, 99, MB_MODE_WIN, 0);
    int touches = 0;
    mb_race_watch(watched, count_touch, &touches);
    for (int i = 0; i < MB_COUNT(together); i++) {
        mb_race_restart(watched, i, i % MB_MODE_COUNT);
        while (mb_race_step(watched))
            continue;
        assert_int_equal(mb_race_standing(watched)->hash, together[i].hash);
        assert_int_equal(hash_of(library, i, i % MB_MODE_COUNT, 6), together[i].hash);
    }
    assert_true(touches > 10000);
}

static void a_copy_runs_on_as_the_original_does(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    g_autoptr(mb_race) original = start(library, 7, MB_MODE_WIN, 20);
    g_autoptr(mb_race) copy = start(library, 8, MB_MODE_PLACE, 20);
    while (mb_race_standing(original)->finished < 2)
        mb_race_step(original);
    mb_race_copy(copy, original);
    mb_race_restart(original, 9, MB_MODE_WIN);
    assert_int_equal(finish(copy), hash_of(library, 7, MB_MODE_WIN, 20));
}

static void note_ramp_touch(void *last, const mb_touch *touch)
{
    if (touch->segment == 0 && touch->marble == 0)
        *(mb_touch *)last = *touch;
}

static void a_marble_rolls_down_a_ramp_as_a_solid_ball(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 4\nline 0,1 10,2");
    g_autoptr(mb_race) race = start(library, 0, MB_MODE_WIN, 2);
    mb_disc before[2], after[2];
    mb_race_discs(race, before);
    for (int seed = 1; before[0].x > 6; seed++) {
        mb_race_restart(race, seed, MB_MODE_WIN);
        mb_race_discs(race, before);
    }
    mb_touch touch = {0};
    mb_race_watch(race, note_ramp_touch, &touch);
    for (int step = 0; step < MB_RACE_HZ; step++)
        mb_race_step(race);
    mb_race_discs(race, before);
    for (int step = 0; step < MB_RACE_HZ / 4; step++)
        mb_race_step(race);
    mb_race_discs(race, after);

    double gain = hypotf(after->vx, after->vy) - hypotf(before->vx, before->vy);
    double expected = 5.0 / 7 * MB_RACE_GRAVITY * sin(atan(0.1)) / 4;
    assert_between(gain / expected, 0.96, 1); // less the drag
    double travelled = hypotf(after->x - before->x, after->y - before->y);
    assert_near((after->roll - before->roll) * MB_DISC_RADIUS / travelled, 1, 0.01);
    assert_int_equal(touch.side, -1);
    assert_near(touch.at.y, 1 + touch.at.x / 10, 1e-4);
}

static void finishes_in_one_step_go_by_the_instant_of_crossing(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of(SHORT_TOWER);
    g_autoptr(mb_race) race = start(library, 3, MB_MODE_WIN, MB_RACE_MAX_MARBLES);
    const mb_race_result *result = mb_race_standing(race);
    static mb_disc before[MB_RACE_MAX_MARBLES], after[MB_RACE_MAX_MARBLES];
    int shared_steps = 0;
    mb_race_discs(race, before);
    for (int known = 0; mb_race_step(race); known = result->finished) {
        mb_race_discs(race, after);
        for (int place = known; place < result->finished; place++) {
            double from = before[result->order[place]].y, to = after[result->order[place]].y;
            double step = result->steps - 1 + (mb_race_board(race)->finish - from) / (to - from);
            assert_near(result->times[place], step / MB_RACE_HZ, 1e-9);
            assert_true(place == 0 || result->times[place] >= result->times[place - 1]);
        }
        shared_steps += result->finished - known > 1;
        memcpy(before, after, sizeof before);
    }
    assert_int_equal(result->finished, MB_RACE_MAX_MARBLES);
    assert_true(shared_steps > 20);
}

static void a_stuck_race_has_no_result(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 6\n\nline 0,1 6,5 12,1");
    g_autoptr(mb_race) race = start(library, 1, MB_MODE_WIN, 2);
    mb_error error;
    assert_false(mb_race_run(race, &error));
    assert_error(error, MB_FAILED, "mine/a.module:3: 2 of 2 marbles stuck");
    mb_soak_report report;
    assert_ok(mb_soak(library, &(mb_soak_options){5, 3, 2, 1, {0}}, &report, &error), error);
    assert_true(report.stuck == 3 && report.first_fault.seed == 5);
    assert_null(mb_race_create(library, (mb_race_setup){.marbles = 501}, &error));
    assert_error(error, MB_BAD_INPUT, "a race has 2 to 500 marbles");
}

static void the_audit_sees_escapes_and_pass_throughs(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 6\nline 2,3 8,3.5");
    g_autoptr(mb_race) race = start(library, 1, MB_MODE_WIN, 2);
    static const struct {
        mb_point from, to;
        bool escaped, passed_through;
    } moves[] = {
        {{5, 3.2f}, {5, 3.3f}, false, true},
        {{5, 2}, {5, 5}, false, true},
        {{1.9f, 2.9f}, {1.9f, 3.1f}, false, false},
        {{0.1f, 2}, {-0.1f, 2}, true, false},
        {{5, 1}, {NAN, 1}, true, false},
    };
    for (int i = 0; i < MB_COUNT(moves); i++) {
        mb_audit audit = {0};
        mb_audit_move(mb_race_board(race), moves[i].from, moves[i].to, &(int){0}, &audit);
        assert_int_equal(audit.escaped, moves[i].escaped);
        assert_int_equal(audit.passed_through, moves[i].passed_through);
    }
}

static mb_soak_report soak(int races, int marbles)
{
    g_autoptr(mb_library) library = builtin_library();
    mb_soak_report report;
    mb_error error;
    assert_ok(mb_soak(library, &(mb_soak_options){1, races, marbles, 1, {0}}, &report, &error),
              error);
    assert_int_equal(report.escapes + report.pass_throughs + report.stuck, 0);
    assert_between(report.nearest_wall, 0.275, MB_DISC_RADIUS);
    return report;
}

static void races_are_sound_fair_and_worth_watching(void **state)
{
    (void)state;
    mb_soak_report six = soak(400, 6);
    assert_true(six.winner_time.least > 30 && six.last_time.most < 60);
    assert_between(six.half_leader_wins, 1.0 / 6, 0.4);
    assert_true(six.p_value > 0.001);
    soak(4, 50);
    assert_true(soak(1, MB_RACE_MAX_MARBLES).last_time.most < 180);
}

static void the_chi_square_tail_matches_the_tables(void **state)
{
    (void)state;
    assert_near(mb_chi_square_tail(3.841, 1), 0.05, 1e-4);
    assert_near(mb_chi_square_tail(15.086, 5), 0.01, 1e-5);
    assert_near(mb_chi_square_tail(124.342, 100), 0.05, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_pinned_races),
        cmocka_unit_test(a_race_is_the_same_however_it_is_run),
        cmocka_unit_test(a_copy_runs_on_as_the_original_does),
        cmocka_unit_test(a_marble_rolls_down_a_ramp_as_a_solid_ball),
        cmocka_unit_test(finishes_in_one_step_go_by_the_instant_of_crossing),
        cmocka_unit_test(a_stuck_race_has_no_result),
        cmocka_unit_test(the_audit_sees_escapes_and_pass_throughs),
        cmocka_unit_test(races_are_sound_fair_and_worth_watching),
        cmocka_unit_test(the_chi_square_tail_matches_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
