#include "picture/quantize.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum {
    // Each trial moves one centre and settles again. Plain k-means stops in a different local
    // minimum for each copy of a photo; the trials bring them all close to the best one.
    TRIALS = 300,
    TRIAL_ROUNDS = 3,
    FINAL_ROUNDS = 100,
};

// Hue counts for more than lightness, or a face before a pale wall gets the wall's greys.
static const mb_vec3 axis_weights = {1, 1.6f, 1.6f};

typedef struct {
    mb_vec3 centres[MB_MAX_COLORS];
    int count;
} clusters;

static mb_vec3 to_point(mb_color color)
{
    return mb_linear_to_oklab(mb_color_to_linear(color)) * axis_weights;
}

static int nearest(const clusters *fit, mb_vec3 point, float *squared_distance)
{
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < fit->count; i++) {
        mb_vec3 offset = point - fit->centres[i];
        float distance = mb_dot(offset, offset);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    *squared_distance = least;
    return best;
}

// Lloyd's algorithm. Returns the squared error before the last move, which cannot raise it.
static double settle(clusters *fit, const mb_vec3 *points, int count, int rounds)
{
    double error = INFINITY;
    for (int round = 0; round < rounds; round++) {
        mb_vec3 sums[MB_MAX_COLORS] = {0};
        int members[MB_MAX_COLORS] = {0};
        double before = error;
        error = 0;
        for (int i = 0; i < count; i++) {
            float distance;
            int cluster = nearest(fit, points[i], &distance);
            sums[cluster] += points[i];
            members[cluster]++;
            error += distance;
        }
        if (error >= before)
            break;
        for (int i = 0; i < fit->count; i++)
            if (members[i] > 0)
                fit->centres[i] = sums[i] / (float)members[i];
    }
    return error;
}

// Draws a point with a chance in proportion to its squared error, as k-means++ does.
static mb_vec3 draw_misfit(const clusters *fit, const mb_vec3 *points, int count, mb_random *random)
{
    mb_vec3 drawn = points[0];
    float total = 0;
    for (int i = 0; i < count && fit->count > 0; i++) {
        float distance;
        nearest(fit, points[i], &distance);
        total += distance;
        if (mb_random_between(random, 0, total) < distance)
            drawn = points[i];
    }
    return drawn;
}

static void fit_palette(const mb_vec3 *points, int count, int limit, mb_palette *palette)
{
    mb_random random = {1};
    clusters best = {0};
    do {
        best.centres[best.count] = draw_misfit(&best, points, count, &random);
    } while (++best.count < limit);
    double least = settle(&best, points, count, FINAL_ROUNDS);
    for (int trial = 0; trial < TRIALS; trial++) {
        clusters fit = best;
        fit.centres[trial % fit.count] = draw_misfit(&best, points, count, &random);
        double error = settle(&fit, points, count, TRIAL_ROUNDS);
        if (error < least) {
            least = error;
            best = fit;
        }
    }
    settle(&best, points, count, FINAL_ROUNDS);
    palette->count = best.count;
    for (int i = 0; i < best.count; i++)
        palette->colors[i] = mb_linear_to_color(mb_oklab_to_linear(best.centres[i] / axis_weights));
}

// False if there are more than `limit`.
static bool collect_distinct(const mb_color *colors, int count, int limit, mb_palette *palette)
{
    palette->count = 0;
    for (int i = 0; i < count; i++) {
        int place = 0;
        while (place < palette->count &&
               memcmp(&palette->colors[place], &colors[i], sizeof *colors) != 0)
            place++;
        if (place == limit)
            return false;
        if (place == palette->count)
            palette->colors[palette->count++] = colors[i];
    }
    return true;
}

static void match(const mb_vec3 *points, int count, const mb_palette *palette, uint8_t *indices)
{
    clusters fit = {.count = palette->count};
    for (int i = 0; i < fit.count; i++)
        fit.centres[i] = to_point(palette->colors[i]);
    float distance;
    for (int i = 0; i < count; i++)
        indices[i] = (uint8_t)nearest(&fit, points[i], &distance);
}

static int by_lightness(const void *a, const void *b)
{
    float first = to_point(*(const mb_color *)a).x, second = to_point(*(const mb_color *)b).x;
    return first != second ? (first < second ? -1 : 1) : memcmp(a, b, sizeof(mb_color));
}

void mb_quantize(const mb_color *colors, int count, int limit, mb_palette *palette,
                 uint8_t *indices)
{
    mb_vec3 *points = g_new0(mb_vec3, count);
    for (int i = 0; i < count; i++)
        points[i] = to_point(colors[i]);
    if (!collect_distinct(colors, count, limit, palette)) {
        fit_palette(points, count, limit, palette);
        // Rounding to 8 bits can merge two centres or leave one unused.
        mb_color *matched = g_new(mb_color, count);
        match(points, count, palette, indices);
        for (int i = 0; i < count; i++)
            matched[i] = palette->colors[indices[i]];
        collect_distinct(matched, count, limit, palette);
        g_free(matched);
    }
    qsort(palette->colors, palette->count, sizeof *palette->colors, by_lightness);
    match(points, count, palette, indices);
    g_free(points);
}
