// Random packings of equal spheres, against Agnolin and Roux, arXiv:0705.3194.
#include "testing.h"
#include "validate/bed.h"

enum {
    SEEDS = 3,
    // In diameters.
    WIDTH = 18,
    DEPTH = 16,
    MARGIN = 3,
};

#define TOLERANCE 0.01

static void compare(float friction, double published)
{
    double mean = 0;
    print_message("friction %.1f:", friction);
    for (int seed = 1; seed <= SEEDS; seed++) {
        bed b = bed_pour(WIDTH, DEPTH, friction, true, seed);
        double fraction = bed_packing_fraction(&b, MARGIN);
        bed_destroy(&b);
        print_message(" %.4f", fraction);
        mean += fraction / SEEDS;
    }
    print_message("; mean packing fraction %.4f, published %.3f\n", mean, published);
    assert_near(mean, published, TOLERANCE);
}

static void smooth_marbles_reach_random_close_packing(void **state)
{
    (void)state;
    compare(0, 0.639);
}

static void friction_leaves_them_looser(void **state)
{
    (void)state;
    compare(0.3f, 0.593);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(smooth_marbles_reach_random_close_packing),
                                       cmocka_unit_test(friction_leaves_them_looser)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
