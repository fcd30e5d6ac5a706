// A coat is sampled as it is evaluated, and gives back no more than it gets.
#include "scatter.h"

#include "render/kernel/dice.h"
#include "render/kernel/scattering.h"

enum {
    BANDS = 10,   // of equal area, from the horizon to the normal
    SECTORS = 16, // round it
    BINS = BANDS * SECTORS,
    STEPS = 16,     // each way across a bin, to integrate over it
    BLOCKS = 10000, // of samples
    SAMPLES = BLOCKS * LANE_COUNT,
};

static Coat white_coat(bool metal, float roughness)
{
    return (Coat){.normal = spread(MB_Z),
                  .stroke = spread(MB_X),
                  .color = 1,
                  .roughness = roughness,
                  .metal = metal ? EVERY_LANE : NO_LANE};
}

static int bin_of(vec3 direction)
{
    double turns = atan2f(direction.y, direction.x) / (2 * MB_PI) + 1;
    return min((int)(direction.z * BANDS), BANDS - 1) * SECTORS + (int)(turns * SECTORS) % SECTORS;
}

// The share of the samples that a bin should get, and the share of the light that goes there.
typedef struct {
    double samples, light;
} shares;

static shares integrate(Coat coat, real3 to_eye, int bin)
{
    shares sum = {0};
    int band = bin / SECTORS;
    for (int i = 0; i < STEPS * STEPS; i += LANE_COUNT) {
        whole step = i + LANE_X + BLOCK_WIDTH * LANE_Y;
        Pair place = {((float)(bin % SECTORS) + (to_real(step % STEPS) + 0.5f) / STEPS) / SECTORS,
                      1 - ((float)band + (to_real(step / STEPS) + 0.5f) / STEPS) / BANDS};
        real3 light = normalize(on_sphere(place, 0));
        real density =
            choose(coat.metal, gloss_density(stretch_of(coat), to_eye, light), z_of(light) / PI);
        double solid_angle = 2 * MB_PI * LANE_COUNT / (BINS * STEPS * STEPS);
        sum.samples += block_mean(density) * solid_angle;
        sum.light += block_mean(x_of(evaluate_coat(coat, to_eye, light))) * solid_angle;
    }
    return sum;
}

typedef struct {
    double deviations;         // of chi-square from its mean
    double sampled, evaluated; // the albedo, found both ways
} verdict;

static verdict compare(Coat sampled, Coat evaluated, float degrees)
{
    float slant = MB_DEGREES(degrees);
    real3 to_eye = spread(vec3(0.8f * sinf(slant), 0.6f * sinf(slant), cosf(slant)));
    mb_random random = {(uint64_t)degrees};
    verdict found = {0};
    int counts[BINS] = {0};
    for (int i = 0; i < BLOCKS; i++) {
        Bounce bounce = sample_coat(sampled, to_eye, random_pair(&random));
        found.sampled += block_mean(x_of(bounce.weight)) / BLOCKS;
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (z_of(bounce.direction)[lane] > 0)
                counts[bin_of(in_lane(bounce.direction, lane))]++;
    }
    // Sparse bins are pooled with what goes below the horizon.
    double chi_square = 0, pooled = SAMPLES, pool_expects = SAMPLES;
    int freedom = 0;
    for (int bin = 0; bin < BINS; bin++) {
        shares share = integrate(evaluated, to_eye, bin);
        found.evaluated += share.light;
        double expected = share.samples * SAMPLES;
        if (expected >= 10) {
            chi_square += pow(counts[bin] - expected, 2) / expected;
            pooled -= counts[bin];
            pool_expects -= expected;
            freedom++;
        }
    }
    chi_square += pow(pooled - pool_expects, 2) / fmax(pool_expects, 100);
    found.deviations = (chi_square - freedom) / sqrt(2.0 * freedom);
    return found;
}

static void sampling_passes_the_chi_square_test_and_loses_little_light(void **state)
{
    (void)state;
    const struct {
        bool metal;
        float roughness, degrees, least_albedo;
    } cases[] = {{false, 1, 30, 0.995f},
                 {true, 0.125f, 35, 0.96f},
                 {true, 0.15f, 70, 0.88f},
                 {true, 0.4f, 0, 0.72f},
                 {true, 0.4f, 80, 0.72f}};
    for (int i = 0; i < MB_COUNT(cases); i++) {
        Coat coat = white_coat(cases[i].metal, cases[i].roughness);
        verdict found = compare(coat, coat, cases[i].degrees);
        assert_between(found.deviations, -4, 4);
        assert_near(found.sampled, found.evaluated, 0.006);
        assert_between(found.evaluated, cases[i].least_albedo, 1.001);
    }
}

static void the_chi_square_test_notices_a_roughness_that_is_a_tenth_off(void **state)
{
    (void)state;
    assert_between(compare(white_coat(true, 0.15f), white_coat(true, 0.165f), 35).deviations, 20,
                   1e9);
}

static int stratum(real number, int lane, int count)
{
    return (int)(number[lane] * (float)count);
}

static void each_lanes_numbers_cover_every_stratum_once(void **state)
{
    (void)state;
    Frame frame = {0};
    bind_buffers(&(mb_buffers){.frames = &frame}, NULL);
    for (int which = 0; which < PAIR_PATH + 4; which++) {
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            uint64_t across = 0, down = 0;
            int in_square[16] = {0};
            for (int i = 0; i < 64; i++) {
                Pair numbers = roll(dice_for(LANE_X, LANE_Y, 7, i, 4), which);
                across |= 1ULL << stratum(numbers.u, lane, 64);
                down |= 1ULL << stratum(numbers.v, lane, 64);
                in_square[4 * stratum(numbers.u, lane, 4) + stratum(numbers.v, lane, 4)]++;
            }
            assert_int_equal(across & down, UINT64_MAX);
            for (int i = 0; which != PAIR_TIME && i < 16; i++)
                assert_in_range(in_square[i], 2, 6);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_passes_the_chi_square_test_and_loses_little_light),
        cmocka_unit_test(the_chi_square_test_notices_a_roughness_that_is_a_tenth_off),
        cmocka_unit_test(each_lanes_numbers_cover_every_stratum_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
