// Makes picture files, and checks what they become.
#pragma once

#include <stdlib.h>

#include "base/array.h"
#include "inside.h"
#include "picture/libvips.h"
#include "picture/picture.h"

enum {
    WIDTH = 96,
    HEIGHT = 64,
    PATCH = 32
};

// The test card has three patches across and two down.
static const mb_color card_colors[] = {{200, 80, 70},  {90, 160, 90}, {70, 100, 170},
                                       {220, 200, 90}, {8, 8, 8},     {235, 235, 235}};

static inline VipsImage *from_pixels(const void *pixels, int width, int height, int bands)
{
    return vips_image_new_from_memory_copy(pixels, (size_t)width * height * bands, width, height,
                                           bands, VIPS_FORMAT_UCHAR);
}

static inline VipsImage *card(void)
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
static inline void save(VipsImage *image, const char *path)
{
    if (vips_image_write_to_file(image, path, NULL))
        fail_msg("%s", vips_error_buffer());
    g_object_unref(image);
}

static inline mb_mosaic load(const char *path, mb_picture_style style, mb_grid grid)
{
    mb_error error;
    g_autoptr(mb_picture) picture = mb_picture_open(path, &style, NULL, 1, &error);
    assert_ok(picture, error);
    return mb_picture_mosaic(picture, grid);
}

static inline void assert_styled(const char *path, mb_picture_style style, mb_grid grid,
                                 const mb_color *expected, int tolerance)
{
    mb_mosaic mosaic = load(path, style, grid);
    for (int i = 0; i < grid.lanes * grid.rows; i++) {
        mb_color seen = mosaic.palette.colors[mosaic.cells[i]], wanted = expected[i];
        if (abs(seen.r - wanted.r) > tolerance || abs(seen.g - wanted.g) > tolerance ||
            abs(seen.b - wanted.b) > tolerance)
            fail_msg("%s: cell %d is %d,%d,%d, not %d,%d,%d", path, i, seen.r, seen.g, seen.b,
                     wanted.r, wanted.g, wanted.b);
    }
    mb_mosaic_destroy(&mosaic);
}

static inline void assert_cells(const char *path, int lanes, int rows, float aspect,
                                const mb_color *expected, int tolerance)
{
    assert_styled(path, MB_USUAL_PICTURE_STYLE, (mb_grid){lanes, rows, aspect}, expected,
                  tolerance);
}

static inline void assert_card(const char *path, int tolerance)
{
    assert_cells(path, 3, 2, 1.5f, card_colors, tolerance);
}
