#include "base/random.h"
#include "picture/preview.h"
#include "picture/samples.h"

static void the_middle_is_cropped_to_the_physical_aspect(void **state)
{
    (void)state;
    save(card(), "card.png");
    assert_cells("card.png", 1, 2, 0.5f, (mb_color[]){card_colors[1], card_colors[4]}, 0);
    save(from_pixels((uint8_t[]){0, 0, 90, 160, 0, 0}, 2, 3, 1), "tall.png");
    const mb_color enlarged[] = {{90, 90, 90}, {90, 90, 90}, {160, 160, 160}, {160, 160, 160}};
    assert_cells("tall.png", 4, 1, 2, enlarged, 0);
}

static void a_crop_follows_its_focus_but_stays_on_the_picture(void **state)
{
    (void)state;
    save(card(), "card.png");
    mb_picture_style style = MB_USUAL_PICTURE_STYLE;
    style.focus_x = 0.95f;
    assert_styled("card.png", style, (mb_grid){1, 2, 0.5f},
                  (mb_color[]){card_colors[2], card_colors[5]}, 0);
    style.focus_x = 0.5f;
    style.focus_y = 0.25f;
    style.zoom = 2;
    assert_styled("card.png", style, (mb_grid){1, 1, 1}, &card_colors[1], 0);
}

static void the_background_fills_a_fit_and_shows_through(void **state)
{
    (void)state;
    const mb_color navy = {10, 20, 90}, red = {255, 0, 0};
    save(from_pixels((uint8_t[]){255, 0, 0, 255, 0, 255, 0, 0}, 2, 1, 4), "logo.png");
    mb_picture_style style = MB_USUAL_PICTURE_STYLE;
    style.background = navy;
    style.fit = true;
    assert_styled("logo.png", style, (mb_grid){2, 3, 2 / 3.0f},
                  (mb_color[]){navy, navy, red, navy, navy, navy}, 0);
}

static void pixel_art_keeps_its_exact_colours_though_lanes_are_not_square(void **state)
{
    (void)state;
    enum {
        ACROSS = 12,
        DOWN = 9,
        COLORS = 40
    };
    mb_color art[ACROSS * DOWN];
    for (int i = 0; i < ACROSS * DOWN; i++) {
        uint64_t bits = mb_mix(i % COLORS);
        art[i] = (mb_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
    }
    const char *saved[] = {"art.png", "art.png[profile=srgb]", "art.png"};
    const int enlargements[] = {1, 1, 100};
    for (int i = 0; i < MB_COUNT(saved); i++) {
        g_autoptr(mb_image) own = from_pixels(art, ACROSS, DOWN, 3);
        VipsImage *enlarged;
        assert_int_equal(vips_zoom(own, &enlarged, enlargements[i], enlargements[i], NULL), 0);
        save(enlarged, saved[i]);
        mb_error error;
        g_autoptr(mb_picture) picture =
            mb_picture_open("art.png", &MB_USUAL_PICTURE_STYLE, NULL, 1, &error);
        mb_grid grid = mb_picture_own_grid(picture);
        assert_true(grid.lanes == ACROSS && grid.rows == DOWN);
        assert_cells("art.png", ACROSS, DOWN, 1.17f * ACROSS / DOWN, art, 0);
    }
    mb_picture_style style = MB_USUAL_PICTURE_STYLE;
    style.colors = 7;
    mb_mosaic fewer = load("art.png", style, (mb_grid){ACROSS, DOWN, 1.5f});
    assert_int_equal(fewer.palette.count, 7);
    mb_mosaic_destroy(&fewer);
}

static void the_preview_shows_each_marble_in_its_place(void **state)
{
    (void)state;
    mb_mosaic target = {3, 2, {.count = 6}, (uint8_t[]){0, 1, 2, 3, 4, 5}};
    memcpy(target.palette.colors, card_colors, sizeof card_colors);
    mb_error error;
    assert_ok(mb_preview_write(&target, 1.8f, "preview.png", &error), error);
    g_autoptr(mb_image) image = vips_image_new_from_file("preview.png", NULL);
    assert_near((double)image->Xsize / image->Ysize, 1.8, 0.02);
    g_autofree mb_color *pixels = vips_image_write_to_memory(image, NULL);
    for (int i = 0; i < 6; i++) {
        int x = (2 * (i % 3) + 1) * image->Xsize / 6, y = (2 * (i / 3) + 1) * image->Ysize / 4;
        mb_color seen = pixels[y * image->Xsize + x];
        assert_true(abs(seen.r - card_colors[i].r) + abs(seen.b - card_colors[i].b) < 16);
    }
    assert_true(pixels[0].r < card_colors[0].r / 2); // they are round
}

int main(void)
{
    mb_vips_start();
    const struct CMUnitTest tests[] = {
        inside_test(the_middle_is_cropped_to_the_physical_aspect),
        inside_test(a_crop_follows_its_focus_but_stays_on_the_picture),
        inside_test(the_background_fills_a_fit_and_shows_through),
        inside_test(pixel_art_keeps_its_exact_colours_though_lanes_are_not_square),
        inside_test(the_preview_shows_each_marble_in_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
