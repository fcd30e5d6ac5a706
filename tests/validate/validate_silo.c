// Flow from a flat-bottomed silo, against Beverloo's law as Mankoc and others give it in
// arXiv:0707.4550: C * bulk density * sqrt(g) * (D - k d)^2.5.
#include "testing.h"
#include "validate/bed.h"

enum {
    // In diameters.
    WIDTH = 30,
    DEPTH = 22,
    MARGIN = 3,
    SAMPLES = 20,
};

#define FRICTION 0.3f
#define STARTING_SECONDS 1.0
#define SAMPLE_SECONDS 0.1

static const double openings[] = {6, 8, 10, 12};

enum {
    OPENINGS = sizeof openings / sizeof *openings
};

typedef struct {
    double slope, intercept;
} line;

static line least_squares(const double *x, const double *y, int count)
{
    double mean_x = 0, mean_y = 0, covariance = 0, variance = 0;
    for (int i = 0; i < count; i++) {
        mean_x += x[i] / count;
        mean_y += y[i] / count;
    }
    for (int i = 0; i < count; i++) {
        covariance += (x[i] - mean_x) * (y[i] - mean_y);
        variance += (x[i] - mean_x) * (x[i] - mean_x);
    }
    return (line){covariance / variance, mean_y - covariance / variance * mean_x};
}

static double marbles_per_second(const bed *b, double opening)
{
    mb_world *world = bed_open(b, (float)opening);
    run_for(world, STARTING_SECONDS);
    double times[SAMPLES], gone[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        gone[i] = bed_drain(b, world, SAMPLE_SECONDS);
        times[i] = mb_world_look(world).time;
    }
    mb_world_destroy(world);
    return least_squares(times, gone, SAMPLES).slope;
}

static void a_silo_drains_by_beverloos_law(void **state)
{
    (void)state;
    bed b = bed_pour(WIDTH, DEPTH, FRICTION, false, 1);
    double fraction = bed_packing_fraction(&b, MARGIN);
    print_message("%d marbles, packed to %.4f\n", b.count, fraction);
    // In marbles and diameters, the law is flow = C * scale * (D - k)^2.5.
    double scale = fraction / (MB_PI / 6) * sqrt((double)MB_GRAVITY / DIAMETER);
    double roots[OPENINGS];
    for (int i = 0; i < OPENINGS; i++) {
        double flow = marbles_per_second(&b, openings[i]);
        print_message("opening %2.0f: %4.0f marbles a second, published %.0f to %.0f\n",
                      openings[i], flow, 0.55 * scale * pow(openings[i] - 2, 2.5),
                      0.65 * scale * pow(openings[i] - 1, 2.5));
        roots[i] = pow(flow / scale, 1 / 2.5);
    }
    bed_destroy(&b);
    line fit = least_squares(openings, roots, OPENINGS);
    double c = pow(fit.slope, 2.5), k = -fit.intercept / fit.slope;
    print_message("C %.3f, published 0.55 to 0.65; k %.2f, published 1 to 2\n", c, k);
    assert_between(c, 0.55, 0.65);
    assert_between(k, 1, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_silo_drains_by_beverloos_law)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
