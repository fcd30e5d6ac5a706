// Arches over a silo's opening, against Zuriguel and others, cond-mat/0407761: common at openings
// of 2 to 3 diameters, and rare from about 5.
#include "testing.h"
#include "validate/bed.h"

enum {
    TRIALS = 12,
    ENOUGH_MARBLES = 300, // a trial that passes this many did not clog
    // In diameters.
    WIDTH = 13,
    DEPTH = 12,
};

#define FRICTION 0.3f
#define CLOGGED_SECONDS 1.5 // with no marble leaving
#define LOOK_SECONDS 0.1

static bed beds[TRIALS];

static int pour_beds(void **state)
{
    (void)state;
    for (int i = 0; i < TRIALS; i++)
        beds[i] = bed_pour(WIDTH, DEPTH, FRICTION, false, i + 1);
    return 0;
}

static int destroy_beds(void **state)
{
    (void)state;
    for (int i = 0; i < TRIALS; i++)
        bed_destroy(&beds[i]);
    return 0;
}

static int marbles_before_a_clog(const bed *b, float opening)
{
    mb_world *world = bed_open(b, opening);
    int gone = 0;
    double idle = 0;
    while (gone < ENOUGH_MARBLES && idle < CLOGGED_SECONDS) {
        int before = gone;
        gone = bed_drain(b, world, LOOK_SECONDS);
        idle = gone == before ? idle + LOOK_SECONDS : 0;
    }
    mb_world_destroy(world);
    return gone;
}

static int count_clogs(float opening, const char *published)
{
    int clogs = 0, passed = 0;
    for (int i = 0; i < TRIALS; i++) {
        int gone = marbles_before_a_clog(&beds[i], opening);
        clogs += gone < ENOUGH_MARBLES;
        passed += gone;
    }
    print_message("opening %.1f: %2d of %d trials clog, and %4d marbles pass; published: %s\n",
                  opening, clogs, TRIALS, passed, published);
    return clogs;
}

static void small_openings_often_clog(void **state)
{
    (void)state;
    assert_between(count_clogs(2, "common"), 0.75 * TRIALS, TRIALS);
    assert_between(count_clogs(2.5f, "common"), 0.75 * TRIALS, TRIALS);
    assert_between(count_clogs(3, "common"), 0.25 * TRIALS, TRIALS);
}

static void large_openings_rarely_do(void **state)
{
    (void)state;
    assert_between(count_clogs(5, "rare"), 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_openings_often_clog),
                                       cmocka_unit_test(large_openings_rarely_do)};
    return cmocka_run_group_tests(tests, pour_beds, destroy_beds);
}
