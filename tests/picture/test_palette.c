#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "picture/picture.h"
#include "picture/quantize.h"
#include "testing.h"

enum {
    CELLS = 400
};

static float lightness(mb_color color)
{
    return mb_linear_to_oklab(mb_color_to_linear(color)).x;
}

static void assert_tidy(const mb_palette *palette, const uint8_t *indices, int count)
{
    int uses[MB_MAX_COLORS] = {0};
    for (int i = 0; i < count; i++) {
        assert_in_range(indices[i], 0, palette->count - 1);
        uses[indices[i]]++;
    }
    for (int i = 0; i < palette->count; i++) {
        assert_true(uses[i] > 0);
        assert_true(i == 0 || lightness(palette->colors[i - 1]) <= lightness(palette->colors[i]));
    }
}

static void few_colours_are_kept_exactly(void **state)
{
    (void)state;
    const mb_color colors[] = {{255, 255, 255}, {10, 20, 30}, {10, 20, 31}, {255, 255, 255}};
    mb_palette palette;
    uint8_t indices[MB_COUNT(colors)];
    mb_quantize(colors, MB_COUNT(colors), 20, &palette, indices);
    assert_int_equal(palette.count, 3);
    for (int i = 0; i < MB_COUNT(colors); i++)
        assert_memory_equal(&palette.colors[indices[i]], &colors[i], sizeof *colors);
}

static void each_cluster_gets_a_colour_however_small(void **state)
{
    (void)state;
    const mb_color centres[] = {{128, 128, 128}, {220, 60, 60}, {60, 60, 220}, {60, 200, 60}};
    mb_color colors[CELLS];
    mb_random random = {7};
    for (int i = 0; i < CELLS; i++) {
        colors[i] = centres[i < 9 ? 1 + i % 3 : 0];
        colors[i].r += mb_random_below(&random, 7) - 3;
        colors[i].g += mb_random_below(&random, 7) - 3;
    }
    mb_palette palette;
    uint8_t indices[CELLS];
    mb_quantize(colors, CELLS, MB_COUNT(centres), &palette, indices);
    for (int i = 0; i < CELLS; i++) {
        mb_color seen = palette.colors[indices[i]];
        assert_true(abs(seen.r - colors[i].r) + abs(seen.g - colors[i].g) +
                        abs(seen.b - colors[i].b) <=
                    10);
    }
}

static void noise_fills_the_palette_the_same_way_each_time(void **state)
{
    (void)state;
    mb_color colors[CELLS];
    for (int i = 0; i < CELLS; i++) {
        uint64_t bits = mb_mix(i + 1);
        colors[i] = (mb_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
    }
    const int limits[] = {1, 20, MB_MAX_COLORS};
    for (int i = 0; i < MB_COUNT(limits); i++) {
        mb_palette first = {0}, second = {0};
        uint8_t indices[CELLS];
        mb_quantize(colors, CELLS, limits[i], &first, indices);
        mb_quantize(colors, CELLS, limits[i], &second, indices);
        assert_int_equal(first.count, limits[i]);
        assert_memory_equal(&first, &second, sizeof first);
        assert_tidy(&second, indices, CELLS);
    }
}

static int sunset_colors(int lanes, int rows, int limit)
{
    float aspect = 1.1f * (float)lanes / (float)rows;
    mb_picture_options options = {"procedural:sunset", lanes, rows, aspect, limit, 1};
    mb_mosaic mosaic;
    mb_error error;
    assert_true(mb_picture_load(&options, &mosaic, &error));
    assert_tidy(&mosaic.palette, mosaic.cells, lanes * rows);
    mb_mosaic_destroy(&mosaic);
    return mosaic.palette.count;
}

static void the_sunset_has_twenty_colours_and_any_shape(void **state)
{
    (void)state;
    assert_int_equal(sunset_colors(30, 30, MB_MAX_COLORS), 20);
    assert_int_equal(sunset_colors(30, 30, 6), 6);
    assert_int_equal(sunset_colors(1, 1, 20), 1);
    assert_in_range(sunset_colors(1, 96, 20), 5, 20);
    assert_in_range(sunset_colors(96, 1, 20), 2, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_colours_are_kept_exactly),
        cmocka_unit_test(each_cluster_gets_a_colour_however_small),
        cmocka_unit_test(noise_fills_the_palette_the_same_way_each_time),
        cmocka_unit_test(the_sunset_has_twenty_colours_and_any_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
