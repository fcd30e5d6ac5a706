// Measures final quality on a baked episode: its error against the reference, or its speed.
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/random.h"
#include "likeness.h"
#include "render/footprint.h"
#include "render/scene.h"
#include "render/tile.h"

enum {
    WIDTH = MB_RENDER_DEFAULT_WIDTH,
    HEIGHT = MB_RENDER_DEFAULT_HEIGHT,
    BYTES = 3 * WIDTH * HEIGHT,
    REFERENCE_SPP = 1024,
    WINDOW_SIDE = 24,
    WINDOW_COLUMNS = 9,
    WINDOW_ROWS = 16,
    GRID_WINDOWS = WINDOW_COLUMNS * WINDOW_ROWS,
    MOVING_WINDOWS = 100,
    WINDOW_COUNT = GRID_WINDOWS + MOVING_WINDOWS,
};

static const char usage[] =
    "usage: measure_final DIR/out error FOLDER SHOT...\n"
    "         A shot is a film time, or TIME@LANDMARK to hold close on a landmark.\n"
    "         References are kept in FOLDER: empty it when the bake or the look changes.\n"
    "       measure_final DIR/out speed SECONDS FRAMES\n"
    "         Times the first FRAMES frames of SECONDS seconds spread evenly over the film.\n";

static mb_error error;

static void require(bool met)
{
    if (!met) {
        (void)fprintf(stderr, "measure_final: %s\n", error.message);
        exit(error.status);
    }
}

static uint8_t *draw(const mb_recording *recording, mb_render_options options, double time)
{
    mb_renderer *renderer = mb_renderer_create(recording, &options, &error);
    const uint8_t *image = renderer ? mb_render_frame(renderer, time, &error) : NULL;
    require(image);
    uint8_t *copy = g_memdup2(image, BYTES);
    mb_renderer_destroy(renderer);
    return copy;
}

// One at a seeded place in each cell of a grid, on whole tiles.
static void place_on_grid(mb_window windows[GRID_WINDOWS])
{
    mb_random random = {1};
    int cell = WIDTH / WINDOW_COLUMNS, places = (cell - WINDOW_SIDE) / TILE_SIZE + 1;
    for (int i = 0; i < GRID_WINDOWS; i++) {
        int left = i % WINDOW_COLUMNS * cell + mb_random_below(&random, places) * TILE_SIZE;
        int top = i / WINDOW_COLUMNS * cell + mb_random_below(&random, places) * TILE_SIZE;
        windows[i] = (mb_window){left, top, WINDOW_SIDE, WINDOW_SIDE};
    }
}

// Around tiles drawn from those that move, which the grid alone would meet too seldom. Returns the
// share of the tiles that they are.
static double place_on_motion(mb_window windows[MOVING_WINDOWS], const bool *moving)
{
    Frame frame = mb_blank_frame(WIDTH, HEIGHT);
    g_autofree int *tiles = g_new0(int, mb_tile_count(&frame));
    int count = 0;
    for (int tile = 0; tile < mb_tile_count(&frame); tile++)
        if (moving[tile])
            tiles[count++] = tile;
    mb_random random = {2};
    for (int i = 0; i < MOVING_WINDOWS; i++) {
        double place = (i + mb_random_between(&random, 0, 0.999f)) / MOVING_WINDOWS;
        mb_tile tile = mb_tile_at(&frame, tiles[(int)(place * count)]);
        windows[i] = (mb_window){CLAMP(tile.left - TILE_SIZE, 0, WIDTH - WINDOW_SIDE),
                                 CLAMP(tile.top - TILE_SIZE, 0, HEIGHT - WINDOW_SIDE), WINDOW_SIDE,
                                 WINDOW_SIDE};
    }
    return (double)count / mb_tile_count(&frame);
}

// Over the tiles that are marked, or all of them if `marked` is NULL.
static likeness compare_windows(const uint8_t *a, const uint8_t *b, const mb_window *windows,
                                int count, const bool *marked)
{
    likeness sums = {0};
    int across = (WINDOW_SIDE - LIKENESS_SIDE) / LIKENESS_STEP + 1;
    for (int i = 0; i < count * across * across; i++) {
        mb_window window = windows[i / (across * across)];
        int x = window.left + i % across * LIKENESS_STEP;
        int y = window.top + i / across % across * LIKENESS_STEP, at = 3 * (y * WIDTH + x);
        if (!marked || marked[(y + LIKENESS_STEP) / TILE_SIZE * mb_tiles_over(WIDTH) +
                              (x + LIKENESS_STEP) / TILE_SIZE])
            compare_square(&sums, a + at, b + at, WIDTH);
    }
    return sums;
}

static uint8_t *reference_for(const mb_recording *recording, mb_render_options options, double time,
                              const char *path)
{
    char *kept;
    size_t size;
    if (g_file_get_contents(path, &kept, &size, NULL)) {
        require(size == BYTES || mb_fail(&error, MB_BAD_INPUT, "%s is not a reference", path));
        return (uint8_t *)kept;
    }
    options.quality = MB_QUALITY_REFERENCE;
    options.spp = REFERENCE_SPP;
    uint8_t *image = draw(recording, options, time);
    require(g_file_set_contents(path, (char *)image, BYTES, NULL) ||
            mb_fail(&error, MB_FAILED, "cannot write %s", path));
    return image;
}

// By tile: whether something opaque that moves in this exposure can show there.
static bool *find_motion(const mb_recording *recording, const mb_camera *camera, double time)
{
    mb_scene scene;
    require(mb_scene_create(&scene, recording, 1, &error) &&
            mb_scene_expose(&scene, camera->clock, time, &error));
    Frame frame = mb_blank_frame(WIDTH, HEIGHT);
    mb_aim_frame(&frame, mb_camera_shot(camera, time));
    bool *moving = g_new0(bool, mb_tile_count(&frame));
    for (int i = 0; i < scene.primitives.count; i++) {
        const Primitive *primitive = &scene.primitives.items[i];
        float pixel = frame.forward.w * length(primitive->center.xyz - frame.eye.xyz);
        if (primitive->finish != FINISH_GLASS && mb_primitive_travel(primitive) > 0.5f * pixel)
            mb_mark_footprint(moving, &frame, primitive);
    }
    mb_scene_destroy(&scene);
    return moving;
}

static mb_camera camera_for(const mb_recording *recording, const char *shot)
{
    const char *name = strchr(shot, '@');
    const mb_landmark *landmark = mb_recording_landmark(recording, name ? name + 1 : "machine");
    require(landmark || mb_fail(&error, MB_BAD_INPUT, "there is no landmark for %s", shot));
    mb_bounds bounds = landmark->bounds;
    float aspect = (float)WIDTH / HEIGHT;
    return name ? mb_camera_close_up(recording, bounds, aspect)
                : mb_camera_plan(recording, bounds, aspect);
}

static void measure_error(const mb_recording *recording, const char *folder, const char *shot)
{
    mb_camera camera = camera_for(recording, shot);
    double time = round(g_ascii_strtod(shot, NULL) * camera.clock.fps) / camera.clock.fps;
    mb_window windows[WINDOW_COUNT];
    bool *moving = find_motion(recording, &camera, time);
    place_on_grid(windows);
    double share = place_on_motion(windows + GRID_WINDOWS, moving);
    mb_render_options options = {.quality = MB_QUALITY_FINAL, .camera = &camera};
    clock_t start = clock();
    g_autofree uint8_t *final = draw(recording, options, time);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    options.windows = windows;
    options.window_count = WINDOW_COUNT;
    g_autofree char *path = g_strdup_printf("%s/%s.rgb", folder, shot);
    g_autofree uint8_t *reference = reference_for(recording, options, time, path);

    likeness whole = compare_windows(final, reference, windows, GRID_WINDOWS, NULL);
    printf("%-16s whole %5.2f dB %.4f", shot, psnr_of(whole), ssim_of(whole));
    likeness moved = compare_windows(final, reference, windows, WINDOW_COUNT, moving);
    g_free(moving);
    if (share > 0)
        printf("   moving (%2.0f%%) %5.2f dB %.4f", 100 * share, psnr_of(moved), ssim_of(moved));
    printf("   %.2f CPU s since the restart\n", seconds);
}

// Reuse starts afresh with each second's first frame; those after it stand for the rest.
static void measure_speed(const mb_recording *recording, int seconds, int timed)
{
    mb_render_options options = {.quality = MB_QUALITY_FINAL};
    mb_renderer *renderer = mb_renderer_create(recording, &options, &error);
    require(renderer && mb_render_frame(renderer, 0, &error));
    mb_clock film = mb_renderer_options(renderer)->camera->clock;
    double length = mb_clock_length(film, mb_recording_duration(recording)), cpu = 0, wall = 0;
    for (int i = 0; i < seconds; i++) {
        double start = floor((i + 0.5) * length / seconds), before = cpu;
        for (int frame = 0; frame < timed; frame++) {
            double weight = (frame ? (film.fps - 1.0) / (timed - 1) : 1) / film.fps;
            cpu -= weight * (double)clock() / CLOCKS_PER_SEC;
            wall -= weight * 1e-6 * (double)g_get_monotonic_time();
            require(mb_render_frame(renderer, start + (double)frame / film.fps, &error));
            cpu += weight * (double)clock() / CLOCKS_PER_SEC;
            wall += weight * 1e-6 * (double)g_get_monotonic_time();
        }
        printf("at %3.0f s: %.2f CPU s a frame\n", start, cpu - before);
    }
    printf("mean: %.2f CPU s and %.2f s a frame, with %d workers\n", cpu / seconds, wall / seconds,
           mb_renderer_options(renderer)->workers);
    mb_renderer_destroy(renderer);
}

int main(int count, char **words)
{
    bool errors = count > 4 && strcmp(words[2], "error") == 0;
    bool speed = count == 5 && strcmp(words[2], "speed") == 0;
    int seconds = speed ? (int)strtol(words[3], NULL, 10) : 0;
    int timed = speed ? (int)strtol(words[4], NULL, 10) : 0;
    if (!errors && (seconds < 1 || timed < 2 || timed > MB_USUAL_CLOCK.fps)) {
        (void)fputs(usage, stderr);
        return MB_BAD_INPUT;
    }
    mb_recording *recording = mb_recording_open(words[1], &error);
    require(recording);
    for (int i = 4; errors && i < count; i++)
        measure_error(recording, words[3], words[i]);
    if (speed)
        measure_speed(recording, seconds, timed);
    mb_recording_close(recording);
    return 0;
}
