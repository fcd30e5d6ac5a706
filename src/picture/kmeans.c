#include "picture/kmeans.h"

#include <glib.h>
#include <string.h>

#include "base/random.h"

enum {
    // Each trial moves one centre and settles again. Plain k-means stops in a different local
    // minimum for each copy of a photo; the trials bring them all close to the best one.
    TRIALS = 300,
    TRIAL_ROUNDS = 6,
    TRIAL_POINTS = 4096, // a larger picture is sampled for the trials
    FINAL_ROUNDS = 40,
    WIDTH = 8,
};

typedef float floats __attribute__((ext_vector_type(WIDTH), aligned(4)));
typedef int ints __attribute__((ext_vector_type(WIDTH), aligned(4)));

// Points side by side, with what `assign` found for each.
typedef struct {
    floats x, y, z, squared_distance;
    ints centre;
} batch;

typedef struct {
    batch *batches;
    int count; // of points
} cloud;

typedef struct {
    mb_vec3 centres[MB_MAX_COLORS];
    int count;
} clusters;

int mb_nearest(const mb_vec3 *centres, int count, mb_vec3 point)
{
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        float distance = mb_dot(point - centres[i], point - centres[i]);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static cloud gather(const mb_vec3 *points, int count, int taken, mb_random *random)
{
    cloud all = {g_new0(batch, taken / WIDTH + 1), taken};
    for (int i = 0; i < taken; i++) {
        int first = (int)((int64_t)i * count / taken), end = (int)((i + 1LL) * count / taken);
        mb_vec3 point = points[first + mb_random_below(random, end - first)];
        batch *into = &all.batches[i / WIDTH];
        into->x[i % WIDTH] = point.x;
        into->y[i % WIDTH] = point.y;
        into->z[i % WIDTH] = point.z;
    }
    return all;
}

static mb_vec3 point_of(cloud all, int i)
{
    const batch *from = &all.batches[i / WIDTH];
    return MB_VEC3(from->x[i % WIDTH], from->y[i % WIDTH], from->z[i % WIDTH]);
}

static void assign(cloud all, const clusters *fit)
{
    for (batch *some = all.batches; some <= all.batches + (all.count - 1) / WIDTH; some++) {
        floats least = INFINITY;
        ints best = 0;
        for (int i = 0; i < fit->count; i++) {
            mb_vec3 centre = fit->centres[i];
            floats x = some->x - centre.x, y = some->y - centre.y, z = some->z - centre.z;
            floats distance = x * x + y * y + z * z;
            ints nearer = distance < least;
            best = (nearer & i) | (~nearer & best);
            least = (floats)((nearer & (ints)distance) | (~nearer & (ints)least));
        }
        some->squared_distance = least;
        some->centre = best;
    }
}

// The distance itself, which is what a viewer averages, but far more for a glaring miss: a few red
// marbles among grey ones must stay red.
static float cost(float squared_distance)
{
    const float glaring = 0.1f;
    return sqrtf(squared_distance) * (1 + squared_distance / (glaring * glaring));
}

// Lloyd's algorithm. Returns the summed cost before the last move.
static double settle(clusters *fit, cloud all, int rounds)
{
    double error = INFINITY;
    for (int round = 0; round < rounds; round++) {
        mb_vec3 sums[MB_MAX_COLORS] = {0};
        int members[MB_MAX_COLORS] = {0};
        double before = error;
        error = 0;
        assign(all, fit);
        for (int i = 0; i < all.count; i++) {
            const batch *from = &all.batches[i / WIDTH];
            sums[from->centre[i % WIDTH]] += point_of(all, i);
            members[from->centre[i % WIDTH]]++;
            error += cost(from->squared_distance[i % WIDTH]);
        }
        if (error == before)
            break;
        for (int i = 0; i < fit->count; i++)
            if (members[i] > 0)
                fit->centres[i] = sums[i] / (float)members[i];
    }
    return error;
}

// Draws a point with a chance in proportion to its squared error, as k-means++ does.
static mb_vec3 draw_misfit(const clusters *fit, cloud all, mb_random *random)
{
    assign(all, fit);
    int drawn = 0;
    float total = 0;
    for (int i = 0; i < all.count; i++) {
        float distance = all.batches[i / WIDTH].squared_distance[i % WIDTH];
        total += distance;
        if (mb_random_between(random, 0, total) < distance)
            drawn = i;
    }
    return point_of(all, drawn);
}

static void try_moves(clusters *best, cloud all, mb_random *random)
{
    double least = settle(best, all, FINAL_ROUNDS);
    for (int trial = 0; trial < TRIALS; trial++) {
        clusters fit = *best;
        fit.centres[trial % fit.count] = draw_misfit(best, all, random);
        double error = settle(&fit, all, TRIAL_ROUNDS);
        if (error < least) {
            least = error;
            *best = fit;
        }
    }
}

void mb_kmeans(const mb_vec3 *points, int count, int wanted, mb_vec3 *centres)
{
    mb_random random = {1};
    cloud all = gather(points, count, count, &random);
    cloud sample = gather(points, count, MIN(count, TRIAL_POINTS), &random);
    clusters best = {{points[0]}, 1};
    for (; best.count < wanted; best.count++)
        best.centres[best.count] = draw_misfit(&best, sample, &random);
    try_moves(&best, sample, &random);
    settle(&best, all, FINAL_ROUNDS);
    memcpy(centres, best.centres, wanted * sizeof *centres);
    g_free(all.batches);
    g_free(sample.batches);
}
