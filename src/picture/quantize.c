#include "picture/quantize.h"

#include <stdlib.h>
#include <string.h>

#include "picture/kmeans.h"

// Of a marble's error, what dithering passes on. All of it would pile up without end where the
// palette cannot reach, and as much hue as lightness would put green marbles in brown hair.
#define DITHER_STRENGTH MB_VEC3(0.85f, 0.6f, 0.6f)

// Hue counts for more than lightness, or a face before a pale wall gets the wall's greys.
static const mb_vec3 axis_weights = {1, 1.6f, 1.6f};

static mb_vec3 to_point(mb_color color)
{
    return mb_linear_to_oklab(mb_color_to_linear(color)) * axis_weights;
}

static mb_vec3 *to_points(const mb_color *colors, int count)
{
    mb_vec3 *points = g_new0(mb_vec3, count);
    for (int i = 0; i < count; i++)
        points[i] = to_point(colors[i]);
    return points;
}

static int place_of(const mb_palette *palette, mb_color color)
{
    int place = 0;
    while (place < palette->count && memcmp(&palette->colors[place], &color, sizeof color) != 0)
        place++;
    return place;
}

bool mb_collect_colors(const mb_color *colors, int count, int limit, mb_palette *palette)
{
    palette->count = 0;
    for (int i = 0; i < count; i++) {
        int place = place_of(palette, colors[i]);
        if (place == limit)
            return false;
        if (place == palette->count)
            palette->colors[palette->count++] = colors[i];
    }
    return true;
}

static void fit_freely(const mb_vec3 *points, int count, int limit, mb_palette *palette)
{
    mb_vec3 centres[MB_MAX_COLORS];
    mb_kmeans(points, count, limit, centres);
    palette->count = limit;
    for (int i = 0; i < limit; i++)
        palette->colors[i] = mb_linear_to_color(mb_oklab_to_linear(centres[i] / axis_weights));
}

// The stock's nearest colour to each marble if those are few enough, or else to each centre.
static void pick_from_stock(const mb_vec3 *points, int count, const GArray *stock, int limit,
                            mb_palette *palette)
{
    const mb_color *colors = &g_array_index(stock, mb_color, 0);
    if (mb_collect_colors(colors, (int)stock->len, limit, palette))
        return;
    mb_vec3 *offered = to_points(colors, (int)stock->len);
    mb_color *nearest = g_new(mb_color, count);
    for (int i = 0; i < count; i++)
        nearest[i] = colors[mb_nearest(offered, (int)stock->len, points[i])];
    if (!mb_collect_colors(nearest, count, limit, palette)) {
        mb_vec3 centres[MB_MAX_COLORS];
        mb_kmeans(points, count, limit, centres);
        palette->count = limit;
        for (int i = 0; i < limit; i++) {
            int taken = mb_nearest(offered, (int)stock->len, centres[i]);
            palette->colors[i] = colors[taken];
            offered[taken] = INFINITY;
        }
    }
    g_free(offered);
    g_free(nearest);
}

// Floyd and Steinberg's shares. `ahead` is 1 or -1.
static void pass_on(mb_vec3 *points, const mb_mosaic *mosaic, int x, int y, int ahead,
                    mb_vec3 error)
{
    static const int neighbours[][3] = {{1, 0, 7}, {-1, 1, 3}, {0, 1, 5}, {1, 1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(neighbours); i++) {
        int lane = x + ahead * neighbours[i][0], row = y + neighbours[i][1];
        if (lane >= 0 && lane < mosaic->lanes && row < mosaic->rows)
            points[row * mosaic->lanes + lane] += error * ((float)neighbours[i][2] / 16);
    }
}

// Rows are taken in turn from the left and the right, so that dithering leaves no slant.
static void match(mb_vec3 *points, const mb_mosaic *mosaic, bool dither, mb_color *matched)
{
    const mb_palette *palette = &mosaic->palette;
    mb_vec3 centres[MB_MAX_COLORS] = {0};
    for (int i = 0; i < palette->count; i++)
        centres[i] = to_point(palette->colors[i]);
    for (int y = 0; y < mosaic->rows; y++) {
        for (int step = 0; step < mosaic->lanes; step++) {
            int x = y % 2 ? mosaic->lanes - 1 - step : step, cell = y * mosaic->lanes + x;
            int nearest = mb_nearest(centres, palette->count, points[cell]);
            matched[cell] = palette->colors[nearest];
            if (dither)
                pass_on(points, mosaic, x, y, y % 2 ? -1 : 1,
                        (points[cell] - centres[nearest]) * DITHER_STRENGTH);
        }
    }
}

static int by_lightness(const void *a, const void *b)
{
    float first = to_point(*(const mb_color *)a).x, second = to_point(*(const mb_color *)b).x;
    return first != second ? (first < second ? -1 : 1) : memcmp(a, b, sizeof(mb_color));
}

void mb_quantize(const mb_color *colors, const mb_quantize_options *options, mb_mosaic *mosaic)
{
    int count = mosaic->lanes * mosaic->rows;
    mb_palette *palette = &mosaic->palette;
    mb_vec3 *points = to_points(colors, count);
    if (options->stock)
        pick_from_stock(points, count, options->stock, options->limit, palette);
    else if (!mb_collect_colors(colors, count, options->limit, palette))
        fit_freely(points, count, options->limit, palette);
    mb_color *matched = g_new0(mb_color, count);
    match(points, mosaic, options->dither, matched);
    // Some colours may have gone unused.
    *palette = (mb_palette){0};
    mb_collect_colors(matched, count, options->limit, palette);
    qsort(palette->colors, palette->count, sizeof *palette->colors, by_lightness);
    for (int i = 0; i < count; i++)
        mosaic->cells[i] = (uint8_t)place_of(palette, matched[i]);
    g_free(points);
    g_free(matched);
}
