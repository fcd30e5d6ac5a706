#include "base/random.h"
#include "testing.h"
#include "video/yuv.h"

enum {
    WIDTH = 70, // not a whole number of vectors
    HEIGHT = 6,
    AREA = WIDTH * HEIGHT,
};

// Rows of BT.709's matrix for the limited range, as published to four decimals.
static const double matrix[3][3] = {
    {0.1826, 0.6142, 0.0620}, {-0.1006, -0.3386, 0.4392}, {0.4392, -0.3989, -0.0403}};

static double weigh(uint32_t pixel, int row)
{
    return matrix[row][0] * (pixel >> 16 & 255) + matrix[row][1] * (pixel >> 8 & 255) +
           matrix[row][2] * (pixel & 255);
}

static void every_instruction_set_gives_bt709(void **state)
{
    (void)state;
    mb_random random = {1};
    uint32_t pixels[AREA];
    for (int i = 0; i < AREA; i++)
        pixels[i] = (uint32_t)mb_random_bits(&random);
    for (mb_isa isa = 0; isa <= mb_best_isa(); isa++) {
        uint8_t planes[AREA * 3 / 2];
        MB_ISA_PICK(mb_convert_to_yuv, isa)(pixels, WIDTH, HEIGHT, planes);
        for (int i = 0; i < AREA; i++)
            assert_near(planes[i], 16 + weigh(pixels[i], 0), 0.55);
        for (int i = 0; i < AREA / 2; i++) {
            int row = 1 + i / (AREA / 4), at = i % (AREA / 4);
            const uint32_t *four = pixels + at / (WIDTH / 2) * 2 * WIDTH + at % (WIDTH / 2) * 2;
            double sum = weigh(four[0], row) + weigh(four[1], row) + weigh(four[WIDTH], row) +
                         weigh(four[WIDTH + 1], row);
            assert_near(planes[AREA + i], 128 + sum / 4, 0.55);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_instruction_set_gives_bt709)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
