#include "picture/preview.h"

#include <glib.h>
#include <string.h>

#include "picture/png.h"

enum {
    LONG_SIDE = 1080, // pixels, about
    LEAST_CELL = 6,
    MOST_CELL = 120,
};

// (x, y) is in radii from the marble's middle, with y down. `pixel` is a pixel's size in radii.
static mb_color shade(mb_vec3 color, float x, float y, float pixel)
{
    const mb_vec3 cabinet = {0.02f, 0.014f, 0.01f}, lamp = {-0.36f, -0.48f, 0.8f};
    float out = sqrtf(x * x + y * y);
    float facing = mb_max(mb_dot(MB_VEC3(x, y, sqrtf(mb_max(1 - out * out, 0))), lamp), 0);
    mb_vec3 marble = color * (0.55f + 0.5f * facing) + 0.5f * powf(facing, 90);
    float cover = mb_clamp((1 - out) / pixel + 0.5f, 0, 1);
    // The gaps catch some of the marble's light.
    return mb_linear_to_color(marble * cover + (cabinet + 0.15f * color) * (1 - cover));
}

// One cell of each palette colour, one below another.
static mb_color *draw_marbles(const mb_palette *palette, int width, int height)
{
    mb_color *cells = g_new0(mb_color, palette->count * width * height), *next = cells;
    float pixel = 2.0f / (float)MIN(width, height);
    for (int i = 0; i < palette->count; i++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                *next++ = shade(mb_color_to_linear(palette->colors[i]),
                                ((float)x - (float)(width - 1) / 2) * pixel,
                                ((float)y - (float)(height - 1) / 2) * pixel, pixel);
    return cells;
}

bool mb_preview_write(const mb_mosaic *target, float aspect, const char *path, mb_error *error)
{
    int lanes = target->lanes, rows = target->rows;
    int height = CLAMP((int)(LONG_SIDE / mb_max(aspect, 1)) / rows, LEAST_CELL, MOST_CELL);
    int width = MAX((int)lroundf(aspect * (float)(rows * height) / (float)lanes), 1);
    mb_color *marbles = draw_marbles(&target->palette, width, height);
    mb_color *pixels = g_new(mb_color, (size_t)lanes * width * rows * height);
    mb_color *next = pixels;
    for (int y = 0; y < rows * height; y++) {
        for (int lane = 0; lane < lanes; lane++, next += width) {
            int color = target->cells[y / height * lanes + lane];
            memcpy(next, marbles + (color * height + y % height) * width, width * sizeof *next);
        }
    }
    bool written = mb_png_write_frame((const uint8_t *)pixels, lanes * width, rows * height, NULL,
                                      path, error);
    g_free(marbles);
    g_free(pixels);
    return written;
}
