// The governor, against made-up machines.
#include "preview/governor.h"
#include "testing.h"

static const mb_size full = {540, 960};

typedef struct {
    double fixed, pixel; // s
} machine;

static double cost(machine on, mb_size size)
{
    return on.fixed + on.pixel * size.width * size.height;
}

// Returns how often the size changed.
static int play(mb_governor *governor, machine on, int pictures)
{
    int changes = 0;
    for (int i = 0; i < pictures; i++) {
        int before = governor->step;
        double jitter = i % 2 ? 1.1 : 0.9;
        mb_governor_learn(governor, full, jitter * cost(on, mb_governor_size(governor, full)));
        changes += governor->step != before;
    }
    return changes;
}

static void it_settles_on_a_size_that_keeps_time_and_wastes_little(void **state)
{
    (void)state;
    mb_governor governor = {0};
    const machine machines[] = {{0.004, 3e-6}, {0.004, 1e-7}, {0.015, 1e-6}, {0, 4e-7}};
    for (int i = 0; i < 4; i++) {
        play(&governor, machines[i], 60);
        assert_int_equal(play(&governor, machines[i], 300), 0);
        mb_size size = mb_governor_size(&governor, full);
        assert_between(cost(machines[i], size) * MB_LIVE_FPS, 0.55, 0.95);
        assert_near(size.width, size.height * 9.0 / 16, 1);
    }
}

static void it_stays_between_a_thumbnail_and_the_window(void **state)
{
    (void)state;
    mb_governor governor = {0};
    play(&governor, (machine){1e-4, 0}, 1000);
    assert_int_equal(mb_governor_size(&governor, full).height, full.height);
    play(&governor, (machine){1, 0}, 30);
    assert_between(mb_governor_size(&governor, full).height, 64, 128);
    assert_int_equal(play(&governor, (machine){1, 0}, 100), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_settles_on_a_size_that_keeps_time_and_wastes_little),
        cmocka_unit_test(it_stays_between_a_thumbnail_and_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
