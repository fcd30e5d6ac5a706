#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "picture/kmeans.h"
#include "picture/picture.h"
#include "picture/quantize.h"
#include "testing.h"

enum {
    SIDE = 30,
    CELLS = SIDE * SIDE,
};

static mb_vec3 oklab(mb_color color)
{
    return mb_linear_to_oklab(mb_color_to_linear(color));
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
        assert_true(i == 0 || oklab(palette->colors[i - 1]).x <= oklab(palette->colors[i]).x);
    }
}

static mb_palette quantize(const mb_color *colors, int count, int limit, uint8_t *indices)
{
    mb_mosaic mosaic = {.lanes = count, .rows = 1};
    mosaic.cells = indices;
    mb_quantize(colors, &(mb_quantize_options){.limit = limit}, &mosaic);
    return mosaic.palette;
}

static void few_colours_are_kept_exactly(void **state)
{
    (void)state;
    const mb_color colors[] = {{255, 255, 255}, {10, 20, 30}, {10, 20, 31}, {255, 255, 255}};
    uint8_t indices[MB_COUNT(colors)];
    mb_palette palette = quantize(colors, MB_COUNT(colors), 20, indices);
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
    uint8_t indices[CELLS];
    mb_palette palette = quantize(colors, CELLS, MB_COUNT(centres), indices);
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
        uint8_t indices[CELLS];
        mb_palette first = quantize(colors, CELLS, limits[i], indices);
        mb_palette second = quantize(colors, CELLS, limits[i], indices);
        assert_int_equal(first.count, limits[i]);
        assert_memory_equal(&first, &second, sizeof first);
        assert_tidy(&second, indices, CELLS);
    }
}

static int sunset_colors(int lanes, int rows, int limit)
{
    float aspect = 1.1f * (float)lanes / (float)rows;
    mb_picture_style style = MB_USUAL_PICTURE_STYLE;
    style.colors = limit;
    mb_error error;
    g_autoptr(mb_picture) sunset = mb_picture_open("procedural:sunset", &style, NULL, 1, &error);
    mb_mosaic mosaic = mb_picture_mosaic(sunset, (mb_grid){lanes, rows, aspect});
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

// Like a photograph: some things of their own hues, under uneven light, with a little grain.
static void paint_scene(uint64_t seed, mb_color *colors)
{
    enum {
        THINGS = 7
    };
    mb_random random = {seed};
    mb_vec3 places[THINGS], paints[THINGS];
    float vividness = mb_random_between(&random, 0.3f, 1);
    for (int i = 0; i < THINGS; i++) {
        places[i] = MB_VEC3(mb_random_below(&random, SIDE), mb_random_below(&random, SIDE), 0);
        for (int band = 0; band < 3; band++)
            paints[i][band] = 0.5f + vividness * mb_random_between(&random, -0.48f, 0.48f);
    }
    for (int i = 0; i < CELLS; i++) {
        int row = i / SIDE;
        mb_vec3 place = MB_VEC3(i % SIDE, row, 0);
        int thing = mb_nearest(places, THINGS, place);
        float light =
            expf(-mb_length(place - places[thing]) / 5 + mb_random_between(&random, -0.2f, 0.2f));
        colors[i] = mb_linear_to_color(paints[thing] * paints[thing] * 1.5f * light);
    }
}

// The textbook's k-means++ and Lloyd's algorithm. Returns the mean distance to a centre.
static double plain_kmeans_error(const mb_color *colors, uint64_t seed)
{
    mb_random random = {seed};
    mb_vec3 points[CELLS], centres[MB_USUAL_COLORS];
    for (int i = 0; i < CELLS; i++)
        points[i] = oklab(colors[i]);
    centres[0] = points[mb_random_below(&random, CELLS)];
    for (int found = 1; found < MB_USUAL_COLORS; found++) {
        float total = 0;
        for (int i = 0; i < CELLS; i++) {
            mb_vec3 miss = points[i] - centres[mb_nearest(centres, found, points[i])];
            total += mb_dot(miss, miss);
            if (mb_random_between(&random, 0, total) <= mb_dot(miss, miss))
                centres[found] = points[i];
        }
    }
    double error = 0;
    for (int round = 0; round < 40; round++) {
        mb_vec3 sums[MB_USUAL_COLORS] = {0};
        float members[MB_USUAL_COLORS] = {0};
        error = 0;
        for (int i = 0; i < CELLS; i++) {
            int centre = mb_nearest(centres, MB_USUAL_COLORS, points[i]);
            sums[centre] += points[i];
            members[centre]++;
            error += mb_length(points[i] - centres[centre]) / CELLS;
        }
        for (int i = 0; i < MB_USUAL_COLORS; i++)
            centres[i] = members[i] > 0 ? sums[i] / members[i] : centres[i];
    }
    return error;
}

static void the_mean_error_is_within_five_percent_of_plain_kmeans(void **state)
{
    (void)state;
    for (uint64_t scene = 1; scene <= 8; scene++) {
        mb_color colors[CELLS];
        uint8_t indices[CELLS];
        paint_scene(scene, colors);
        mb_palette palette = quantize(colors, CELLS, MB_USUAL_COLORS, indices);
        double error = 0, plain = 0;
        for (int i = 0; i < CELLS; i++)
            error += mb_length(oklab(colors[i]) - oklab(palette.colors[indices[i]])) / CELLS;
        for (uint64_t seed = 1; seed <= 5; seed++)
            plain += plain_kmeans_error(colors, seed) / 5;
        assert_between(error / plain, 0.5, 1.05);
    }
}

static mb_mosaic from_stock(const mb_color *colors, const mb_color *offered, int count, int limit,
                            bool dither)
{
    static uint8_t cells[CELLS];
    g_autoptr(GArray) stock = g_array_new(FALSE, FALSE, sizeof(mb_color));
    g_array_append_vals(stock, offered, count);
    mb_mosaic mosaic = {SIDE, SIDE, .cells = cells};
    mb_quantize(colors, &(mb_quantize_options){limit, stock, dither}, &mosaic);
    assert_tidy(&mosaic.palette, cells, CELLS);
    return mosaic;
}

static void a_long_stock_gives_up_its_best_colours_unchanged(void **state)
{
    (void)state;
    mb_color colors[CELLS], cube[512];
    paint_scene(1, colors);
    for (int i = 0; i < MB_COUNT(cube); i++)
        cube[i] = (mb_color){i % 8 * 36, i / 8 % 8 * 36, i / 64 * 36};
    mb_mosaic mosaic = from_stock(colors, cube, MB_COUNT(cube), 12, false);
    assert_in_range(mosaic.palette.count, 10, 12);
    double error = 0;
    for (int i = 0; i < CELLS; i++) {
        mb_color seen = mosaic.palette.colors[mosaic.cells[i]];
        assert_true(seen.r % 36 == 0 && seen.g % 36 == 0 && seen.b % 36 == 0);
        error += mb_length(oklab(seen) - oklab(colors[i])) / CELLS;
    }
    assert_between(error, 0, 0.07);
}

static void dithering_keeps_the_shades_that_a_palette_lacks(void **state)
{
    (void)state;
    mb_color ramp[CELLS];
    for (int i = 0; i < CELLS; i++) {
        uint8_t grey = 40 + i / SIDE * 6;
        ramp[i] = (mb_color){grey, grey, grey};
    }
    const mb_color inks[] = {{0, 0, 0}, {255, 255, 255}};
    double worst[2] = {0};
    for (int dither = 0; dither < 2; dither++) {
        mb_mosaic mosaic = from_stock(ramp, inks, 2, 2, dither);
        for (int band = 0; band < CELLS; band += 5 * SIDE) {
            double miss = 0;
            for (int i = band; i < band + 5 * SIDE; i++)
                miss += oklab(mosaic.palette.colors[mosaic.cells[i]]).x - oklab(ramp[i]).x;
            worst[dither] = fmax(worst[dither], fabs(miss) / (5 * SIDE));
        }
    }
    assert_between(worst[0], 0.3, 1);
    assert_between(worst[1], 0, 0.08);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_colours_are_kept_exactly),
        cmocka_unit_test(each_cluster_gets_a_colour_however_small),
        cmocka_unit_test(noise_fills_the_palette_the_same_way_each_time),
        cmocka_unit_test(the_sunset_has_twenty_colours_and_any_shape),
        cmocka_unit_test(the_mean_error_is_within_five_percent_of_plain_kmeans),
        cmocka_unit_test(a_long_stock_gives_up_its_best_colours_unchanged),
        cmocka_unit_test(dithering_keeps_the_shades_that_a_palette_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
