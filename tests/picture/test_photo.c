#include <sys/stat.h>

#include "base/random.h"
#include "picture/png.h"
#include "picture/samples.h"
#include "picture/tiled_heic.h"

// The encoder that makes the HEIC sample leaks.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libx265";
}

static void assert_refused(const char *path, const char *words)
{
    mb_error error;
    assert_null(mb_picture_open(path, &MB_USUAL_PICTURE_STYLE, NULL, 1, &error));
    assert_error(error, MB_BAD_INPUT, words);
    assert_error(error, MB_BAD_INPUT, path);
}

static void formats_agree_whatever_the_name(void **state)
{
    (void)state;
    const char *saved[] = {"a.png", "a.tif", "a.ppm", "a.webp[lossless]", "a.png[palette]"};
    const char *names[] = {"really.jpg", "scan[1]", "été (1) [shrink=2].png", "-a:b%d", "a.png[0]"};
    for (int i = 0; i < MB_COUNT(saved); i++) {
        g_autofree char *file = g_strndup(saved[i], strcspn(saved[i], "["));
        save(card(), saved[i]);
        assert_int_equal(rename(file, names[i]), 0);
        assert_card(names[i], 0);
    }
    save(card(), "old.v"); // a format that is read only by name
    assert_card("old.v", 0);
    save(card(), "a.jpg[Q=95]");
    assert_card("a.jpg", 2);
    save(card(), "a.heic[Q=90]");
    assert_card("a.heic", 4);
}

static void all_eight_orientations_come_upright(void **state)
{
    (void)state;
    // Each orientation undoes itself, but for the two quarter turns.
    const int undo[] = {0, 1, 2, 3, 4, 5, 8, 7, 6};
    for (int orientation = 1; orientation <= 8; orientation++) {
        g_autoptr(mb_image) upright = card();
        VipsImage *stored;
        vips_image_set_int(upright, VIPS_META_ORIENTATION, undo[orientation]);
        assert_int_equal(vips_autorot(upright, &stored, NULL), 0);
        vips_image_set_int(stored, VIPS_META_ORIENTATION, orientation);
        save(stored, "turned.jpg[Q=95]");
        assert_card("turned.jpg", 2);
    }
}

static void save_in_profile(const char *profile, int depth, const char *path)
{
    g_autoptr(mb_image) srgb = card();
    VipsImage *converted;
    assert_int_equal(vips_icc_transform(srgb, &converted, profile, "input_profile", "srgb", "depth",
                                        depth, "black_point_compensation", TRUE, NULL),
                     0);
    save(converted, path);
}

static void profiles_and_depths_give_srgb(void **state)
{
    (void)state;
    save_in_profile("p3", 8, "p3.png");
    assert_card("p3.png", 2);
    save_in_profile("p3", 16, "p3-deep.png");
    assert_card("p3-deep.png", 1);
    save_in_profile("srgb", 16, "deep.png[strip]");
    assert_card("deep.png", 1);
    save_in_profile("cmyk", 8, "print.jpg[Q=95]");
    assert_card("print.jpg", 12);
    save_in_profile("cmyk", 8, "bare-print.jpg[Q=95,strip]");
    assert_card("bare-print.jpg", 12);
}

static void light_is_averaged_not_numbers(void **state)
{
    (void)state;
    save(from_pixels((uint8_t[]){0, 255, 255, 0}, 2, 2, 1), "grey.png");
    assert_cells("grey.png", 1, 1, 1, &(mb_color){188, 188, 188}, 0);
}

static void hidden_colours_leave_no_fringe(void **state)
{
    (void)state;
    save(from_pixels((uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0}, 2, 1, 4), "rgba.png");
    assert_cells("rgba.png", 1, 1, 2, &(mb_color){255, 188, 188}, 0);
    const mb_color black_and_white[] = {{0, 0, 0}, {255, 255, 255}};
    save(from_pixels((uint8_t[]){0, 255, 0, 0}, 2, 1, 2), "grey.png");
    assert_cells("grey.png", 2, 1, 2, black_and_white, 0);
    const uint16_t deep[] = {0, UINT16_MAX, 0, 0};
    VipsImage *image = vips_image_new_from_memory(deep, sizeof deep, 2, 1, 2, VIPS_FORMAT_USHORT);
    image->Type = VIPS_INTERPRETATION_GREY16;
    save(image, "deep.png");
    assert_cells("deep.png", 2, 1, 2, black_and_white, 0);
    const float light[] = {0, 0, 0, 1, 0, 0, 0, 0};
    image = vips_image_new_from_memory(light, sizeof light, 2, 1, 4, VIPS_FORMAT_FLOAT);
    image->Type = VIPS_INTERPRETATION_scRGB;
    save(image, "float.tif");
    assert_cells("float.tif", 2, 1, 2, black_and_white, 0);
}

static void a_tiled_heic_is_put_together(void **state)
{
    (void)state;
    write_tiled_heic("tiled.heic", card_colors, 3, 2);
    assert_card("tiled.heic", 4);
}

static void save_numbers(double scale, VipsBandFormat format, const char *path)
{
    g_autoptr(mb_image) srgb = card();
    g_autoptr(mb_image) scaled = NULL;
    VipsImage *cast;
    assert_int_equal(vips_linear1(srgb, &scaled, scale, 0, NULL), 0);
    assert_int_equal(vips_cast(scaled, &cast, format, NULL), 0);
    save(cast, path);
}

static void tiffs_of_every_kind_of_number_agree(void **state)
{
    (void)state;
    const VipsInterpretation spaces[] = {VIPS_INTERPRETATION_scRGB, VIPS_INTERPRETATION_LAB,
                                         VIPS_INTERPRETATION_LABQ, VIPS_INTERPRETATION_RGB16};
    for (int i = 0; i < MB_COUNT(spaces); i++) {
        g_autoptr(mb_image) srgb = card();
        VipsImage *converted;
        assert_int_equal(vips_colourspace(srgb, &converted, spaces[i], NULL), 0);
        save(converted, "space.tif[tile,compression=deflate,predictor=none]");
        assert_card("space.tif", spaces[i] == VIPS_INTERPRETATION_LABQ ? 4 : 1);
    }
    save_numbers(1, VIPS_FORMAT_FLOAT, "to-255.tif");
    assert_card("to-255.tif", 0);
    save_numbers(257, VIPS_FORMAT_FLOAT, "to-65535.tif");
    assert_card("to-65535.tif", 0);
    save_numbers(0x1010000, VIPS_FORMAT_UINT, "32-bit.tif");
    assert_card("32-bit.tif", 0);
}

static void save_grey(const void *numbers, VipsBandFormat format, const char *path)
{
    save(vips_image_new_from_memory(numbers, 3 * vips_format_sizeof(format), 3, 1, 1, format),
         path);
}

static void grey_tiffs_agree(void **state)
{
    (void)state;
    const mb_color greys[] = {{0, 0, 0}, {188, 188, 188}, {255, 255, 255}};
    save_grey((uint8_t[]){0, 188, 255}, VIPS_FORMAT_UCHAR, "8.tif");
    save_grey((uint8_t[]){0, 188, 255}, VIPS_FORMAT_UCHAR, "inverted.tif[miniswhite]");
    save_grey((uint16_t[]){0, 188 * 257, UINT16_MAX}, VIPS_FORMAT_USHORT, "16.tif");
    save_grey((float[]){-0.1f, 0.5f, 1.5f}, VIPS_FORMAT_FLOAT, "float.tif");
    const char *names[] = {"8.tif", "inverted.tif", "16.tif", "float.tif"};
    for (int i = 0; i < MB_COUNT(names); i++)
        assert_cells(names[i], 3, 1, 3, greys, 0);
}

static void a_large_photo_agrees_with_a_small_one(void **state)
{
    (void)state;
    g_autoptr(mb_image) small = card();
    g_autoptr(mb_image) p3 = NULL;
    g_autoptr(mb_image) turned = NULL;
    VipsImage *large;
    assert_int_equal(vips_icc_transform(small, &p3, "p3", "input_profile", "srgb", NULL), 0);
    assert_int_equal(vips_rot270(p3, &turned, NULL), 0);
    assert_int_equal(vips_zoom(turned, &large, 27, 27, NULL), 0);
    vips_image_set_int(large, VIPS_META_ORIENTATION, 6);
    save(large, "large.jpg[Q=95]");
    assert_card("large.jpg", 3);

    // Red and hidden black, in stripes finer than what is kept.
    g_autoptr(mb_image) stripe = from_pixels((uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0}, 2, 1, 4);
    assert_int_equal(vips_replicate(stripe, &large, 600, 1200, NULL), 0);
    save(large, "stripes.png");
    assert_cells("stripes.png", 1, 1, 1, &(mb_color){255, 188, 188}, 0);
}

static void a_drawing_is_sharp_whatever_size_it_claims(void **state)
{
    (void)state;
    put_file("icon.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'>"
                         "<rect width='0.5' height='1' fill='#f00'/></svg>");
    const mb_color white = {255, 255, 255};
    assert_cells("icon.svg", 4, 1, 2, (mb_color[]){{255, 0, 0}, white, white, white}, 0);
}

static void a_truncated_file_is_refused_even_where_it_is_cropped(void **state)
{
    (void)state;
    static uint8_t noise[256 * 256];
    for (int i = 0; i < MB_COUNT(noise); i++)
        noise[i] = (uint8_t)mb_mix(i);
    const char *names[] = {"cut.jpg", "cut.png", "cut.webp", "cut.tif", "cut.gif"};
    for (int i = 0; i < MB_COUNT(names); i++) {
        struct stat status;
        save(from_pixels(noise, 256, 256, 1), names[i]);
        assert_int_equal(stat(names[i], &status), 0);
        assert_int_equal(truncate(names[i], status.st_size * 9 / 10), 0);
        assert_refused(names[i], "truncated");
    }
}

static void other_bad_pictures_are_refused_by_name(void **state)
{
    (void)state;
    put_file("empty.png", "");
    put_file("notes.png", "these are words\n");
    put_file("folder/a", "");
    put_file("vast.pgm", "P2 30000 30000 255 0\n");
    assert_refused("missing.png", "No such file");
    assert_refused("empty.png", "is empty");
    assert_refused("notes.png", "not a picture");
    assert_refused("folder", "is not a file");
    assert_refused("vast.pgm", "over the limit of 500 megapixels");
    assert_refused("procedural:dawn", "use procedural:sunset");
}

static void written_pngs_hold_their_pixels(void **state)
{
    (void)state;
    mb_error error;
    assert_ok(mb_png_write_frame((const uint8_t *)card_colors, 3, 2, "a note", "frame[1]", &error),
              error);
    assert_card("frame[1]", 0);

    mb_mosaic mosaic = {2, 1, {2, {{1, 2, 3}, {4, 5, 6}}}, (uint8_t[]){1, MB_EMPTY_CELL}};
    assert_ok(mb_png_write_mosaic(&mosaic, "mosaic.png", &error), error);
    g_autoptr(mb_image) image = vips_image_new_from_file("mosaic.png", NULL);
    size_t size;
    g_autofree void *pixels = vips_image_write_to_memory(image, &size);
    assert_int_equal(size, 8);
    assert_memory_equal(pixels, ((uint8_t[]){4, 5, 6, 255, 0, 0, 0, 0}), 8);

    assert_false(mb_png_write_mosaic(&mosaic, "nowhere/mosaic.png", &error));
    assert_error(error, MB_FAILED, "nowhere/mosaic.png");
}

int main(void)
{
    mb_vips_start();
    const struct CMUnitTest tests[] = {
        inside_test(formats_agree_whatever_the_name),
        inside_test(all_eight_orientations_come_upright),
        inside_test(profiles_and_depths_give_srgb),
        inside_test(light_is_averaged_not_numbers),
        inside_test(hidden_colours_leave_no_fringe),
        inside_test(a_tiled_heic_is_put_together),
        inside_test(tiffs_of_every_kind_of_number_agree),
        inside_test(grey_tiffs_agree),
        inside_test(a_large_photo_agrees_with_a_small_one),
        inside_test(a_drawing_is_sharp_whatever_size_it_claims),
        inside_test(a_truncated_file_is_refused_even_where_it_is_cropped),
        inside_test(other_bad_pictures_are_refused_by_name),
        inside_test(written_pngs_hold_their_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
