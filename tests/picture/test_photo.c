#include <stdlib.h>
#include <sys/stat.h>

#include "base/array.h"
#include "base/random.h"
#include "inside.h"
#include "picture/libvips.h"
#include "picture/picture.h"
#include "picture/png.h"

enum {
    WIDTH = 96,
    HEIGHT = 64,
    PATCH = 32
};

// The test card has three patches across and two down.
static const mb_color card_colors[] = {{200, 80, 70},  {90, 160, 90}, {70, 100, 170},
                                       {220, 200, 90}, {8, 8, 8},     {235, 235, 235}};

// The encoder that makes the HEIC sample leaks.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libx265";
}

static VipsImage *from_pixels(const void *pixels, int width, int height, int bands)
{
    return vips_image_new_from_memory_copy(pixels, (size_t)width * height * bands, width, height,
                                           bands, VIPS_FORMAT_UCHAR);
}

static VipsImage *card(void)
{
    static mb_color pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = card_colors[y / PATCH * 3 + x / PATCH];
    g_autoptr(mb_image) plain = from_pixels(pixels, WIDTH, HEIGHT, 3);
    VipsImage *image;
    assert_int_equal(vips_copy(plain, &image, "interpretation", VIPS_INTERPRETATION_sRGB, NULL), 0);
    return image;
}

// Releases the image.
static void save(VipsImage *image, const char *path)
{
    if (vips_image_write_to_file(image, path, NULL))
        fail_msg("%s", vips_error_buffer());
    g_object_unref(image);
}

static void assert_cells(const char *path, int lanes, int rows, float aspect,
                         const mb_color *expected, int tolerance)
{
    mb_picture_options options = {path, lanes, rows, aspect, MB_MAX_COLORS, 1};
    mb_mosaic mosaic;
    mb_error error;
    assert_ok(mb_picture_load(&options, &mosaic, &error), error);
    for (int i = 0; i < lanes * rows; i++) {
        mb_color seen = mosaic.palette.colors[mosaic.cells[i]], wanted = expected[i];
        if (abs(seen.r - wanted.r) > tolerance || abs(seen.g - wanted.g) > tolerance ||
            abs(seen.b - wanted.b) > tolerance)
            fail_msg("%s: cell %d is %d,%d,%d, not %d,%d,%d", path, i, seen.r, seen.g, seen.b,
                     wanted.r, wanted.g, wanted.b);
    }
    mb_mosaic_destroy(&mosaic);
}

static void assert_card(const char *path, int tolerance)
{
    assert_cells(path, 3, 2, 1.5f, card_colors, tolerance);
}

static void assert_refused(const char *path, const char *words)
{
    mb_picture_options options = {path, 4, 1, 4, 20, 1};
    mb_mosaic mosaic;
    mb_error error;
    assert_false(mb_picture_load(&options, &mosaic, &error));
    assert_error(error, MB_BAD_INPUT, words);
    assert_error(error, MB_BAD_INPUT, path);
    mb_mosaic_destroy(&mosaic);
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

static void the_middle_is_cropped_to_the_physical_aspect(void **state)
{
    (void)state;
    save(card(), "card.png");
    assert_cells("card.png", 1, 2, 0.5f, (mb_color[]){card_colors[1], card_colors[4]}, 0);
    save(from_pixels((uint8_t[]){0, 0, 90, 160, 0, 0}, 2, 3, 1), "tall.png");
    const mb_color enlarged[] = {{90, 90, 90}, {90, 90, 90}, {160, 160, 160}, {160, 160, 160}};
    assert_cells("tall.png", 4, 1, 2, enlarged, 0);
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
    put_file("vast.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='30000' height='30000'/>");
    assert_refused("missing.png", "No such file");
    assert_refused("empty.png", "is empty");
    assert_refused("notes.png", "not a picture");
    assert_refused("folder", "is not a file");
    assert_refused("vast.svg", "over the limit of 500 megapixels");
    assert_refused("procedural:dawn", "use procedural:sunset");
}

static void written_pngs_hold_their_pixels(void **state)
{
    (void)state;
    mb_error error;
    assert_ok(mb_png_write_frame((const uint8_t *)card_colors, 3, 2, "frame[1]", &error), error);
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
        inside_test(the_middle_is_cropped_to_the_physical_aspect),
        inside_test(a_truncated_file_is_refused_even_where_it_is_cropped),
        inside_test(other_bad_pictures_are_refused_by_name),
        inside_test(written_pngs_hold_their_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
