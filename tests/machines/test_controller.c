// The controller alone, on made-up readings.
#include "machines/sorter/controller.h"
#include "testing.h"

enum {
    LANES = 3,
    RED = 0,
    BLUE = 1,
    GREEN = 2
};

typedef struct {
    mb_controller controller;
    double time, positions[MB_MOTOR_COUNT(LANES)];
    bool stalled[MB_MOTOR_COUNT(LANES)];
    float speeds[MB_MOTOR_COUNT(LANES)];
} bench;

static const uint8_t columns[] = {RED, RED, RED, BLUE, RED, RED, RED, BLUE, BLUE};

// `beam` is the one that is broken, or -1.
static void tick(bench *b, double seconds, int beam, int color)
{
    b->time += seconds;
    mb_readings readings = {
        .time = b->time, .color = color, .positions = b->positions, .stalled = b->stalled};
    if (beam >= 0)
        readings.broken[beam] = true;
    mb_control(&b->controller, &readings, b->speeds);
}

static void pass(bench *b, int beam)
{
    tick(b, 0.12, beam, -1);
    tick(b, 0.01, -1, -1);
}

static int read_marble(bench *b, double seconds_later, int color)
{
    tick(b, seconds_later, MB_BEAM_COLOR, color);
    tick(b, 0.01, -1, -1);
    return b->controller.rail[b->controller.on_rail - 1].lane;
}

static bool is_open(const bench *b, int lane)
{
    assert_true(b->speeds[MB_MOTOR_SHUTTER(lane)] == b->speeds[MB_MOTOR_PIN(lane)]);
    return b->speeds[MB_MOTOR_SHUTTER(lane)] > 0;
}

static void a_marble_goes_to_the_fullest_rested_lane_that_wants_it(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    assert_int_equal(read_marble(&b, 1, GREEN), MB_REJECT);
    assert_int_equal(read_marble(&b, 1, BLUE), 1);
    assert_int_equal(read_marble(&b, 1, RED), 1);
    assert_int_equal(read_marble(&b, 0.22, RED), 0);
    assert_int_equal(read_marble(&b, 1, RED), 1);
    assert_int_equal(mb_wanted_color(&b.controller, 1), -1);
}

static void a_gate_is_open_only_from_when_its_marble_is_next_until_it_is_down(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    read_marble(&b, 1, GREEN);
    pass(&b, MB_BEAM_RAIL(0));
    pass(&b, MB_BEAM_RAIL(1));
    read_marble(&b, 0.1, BLUE);
    pass(&b, MB_BEAM_RAIL(0));
    assert_false(is_open(&b, 1));
    tick(&b, 0.01, MB_BEAM_RAIL(2), -1);
    assert_false(is_open(&b, 1));
    tick(&b, 0.01, -1, -1);
    assert_true(is_open(&b, 1));
    pass(&b, MB_BEAM_RAIL(1));
    tick(&b, 5, -1, -1);
    assert_true(is_open(&b, 1));
    pass(&b, MB_BEAM_MOUTH(1));
    assert_false(is_open(&b, 1));
    assert_int_equal(b.controller.placed, 1);
}

static void an_overshoot_rejects_those_behind_and_offers_their_rows_again(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    read_marble(&b, 1, BLUE);
    pass(&b, MB_BEAM_RAIL(0));
    pass(&b, MB_BEAM_RAIL(1));
    assert_int_equal(read_marble(&b, 0.1, RED), 1);
    pass(&b, MB_BEAM_RAIL(2));
    assert_int_equal(b.controller.rail[0].lane, MB_REJECT);
    assert_int_equal(b.controller.rail[1].lane, MB_REJECT);
    assert_int_equal(mb_wanted_color(&b.controller, 1), BLUE);
    assert_false(is_open(&b, 1));
}

static void a_lost_marble_gives_back_its_gate_and_its_row(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    assert_int_equal(read_marble(&b, 1, BLUE), 1);
    pass(&b, MB_BEAM_RAIL(0));
    assert_true(is_open(&b, 1));
    tick(&b, 10, -1, -1);
    assert_false(is_open(&b, 1));
    assert_int_equal(read_marble(&b, 1, BLUE), 1);
    pass(&b, MB_BEAM_RAIL(0));
    pass(&b, MB_BEAM_RAIL(1));
    pass(&b, MB_BEAM_MOUTH(1));
    assert_int_equal(b.controller.lanes[1].placed, 1);
    assert_int_equal(b.controller.on_rail, 0);
}

static void two_marbles_too_close_for_a_gate_both_go_round_and_are_both_counted(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    assert_int_equal(read_marble(&b, 1, BLUE), 1);
    assert_int_equal(read_marble(&b, 0.15, RED), MB_REJECT);
    assert_int_equal(mb_wanted_color(&b.controller, 1), BLUE);
    for (int i = 0; i < 2 * (LANES + 1); i++) {
        tick(&b, 0.02, MB_BEAM_RAIL(i / 2), -1);
        tick(&b, 0.01, -1, -1);
    }
    assert_int_equal(b.controller.rejects, 2);
    assert_int_equal(b.controller.on_rail, 0);
}

static void the_feeder_waits_for_both_sensors_and_backs_off_a_jam(void **state)
{
    (void)state;
    const int sensors[] = {MB_BEAM_LEVEL, MB_BEAM_TROUGH};
    for (int i = 0; i < 2; i++) {
        bench b = {.controller = mb_make_controller(LANES, 3, columns)};
        tick(&b, 0.1, sensors[i], -1);
        tick(&b, 1, sensors[i], -1);
        assert_true(b.speeds[MB_MOTOR_ROTOR] == 0);
        tick(&b, 0.1, -1, -1);
        tick(&b, 0.1, -1, -1);
        assert_true(b.speeds[MB_MOTOR_ROTOR] > 0);
        b.stalled[MB_MOTOR_ROTOR] = true;
        tick(&b, 0.05, -1, -1);
        assert_true(b.speeds[MB_MOTOR_ROTOR] < 0);
    }
}

// How far the rotor turns back, in radians, at its next back-off within ten seconds.
static double next_back_off(bench *b)
{
    double back = 0;
    for (int step = 0; step < 10000 && (back == 0 || b->speeds[MB_MOTOR_ROTOR] < 0); step++) {
        tick(b, 0.001, -1, -1);
        b->positions[MB_MOTOR_ROTOR] += 0.001 * b->speeds[MB_MOTOR_ROTOR];
        back += 0.001 * fmaxf(-b->speeds[MB_MOTOR_ROTOR], 0);
    }
    return back;
}

static void a_wheel_that_gets_no_marbles_turns_back_and_further_the_next_time(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(1, 3, columns)};
    assert_near(next_back_off(&b), 0.35, 0.01);
    assert_near(b.time, 4.2, 0.1);
    assert_near(next_back_off(&b), 0.7, 0.01);
}

static void an_empty_feeder_rests_now_and_then(void **state)
{
    (void)state;
    bench b = {.controller = mb_make_controller(LANES, 3, columns)};
    double resting = 0;
    for (tick(&b, 1, -1, -1); b.time < 5; tick(&b, 0.001, -1, -1)) {
        b.positions[MB_MOTOR_ROTOR] += 0.001 * b.speeds[MB_MOTOR_ROTOR];
        resting += b.speeds[MB_MOTOR_ROTOR] == 0 ? 0.001 : 0;
    }
    assert_between(resting, 0.45, 0.8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marble_goes_to_the_fullest_rested_lane_that_wants_it),
        cmocka_unit_test(a_gate_is_open_only_from_when_its_marble_is_next_until_it_is_down),
        cmocka_unit_test(an_overshoot_rejects_those_behind_and_offers_their_rows_again),
        cmocka_unit_test(a_lost_marble_gives_back_its_gate_and_its_row),
        cmocka_unit_test(two_marbles_too_close_for_a_gate_both_go_round_and_are_both_counted),
        cmocka_unit_test(the_feeder_waits_for_both_sensors_and_backs_off_a_jam),
        cmocka_unit_test(a_wheel_that_gets_no_marbles_turns_back_and_further_the_next_time),
        cmocka_unit_test(an_empty_feeder_rests_now_and_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
