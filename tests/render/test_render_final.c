// Final quality shows what the reference shows, frame after frame.
#include "busy.h"
#include "likeness.h"

enum {
    WIDTH = 96,
    HEIGHT = 120,
    BYTES = 3 * WIDTH * HEIGHT,
};

static mb_render_options options_for(mb_quality quality, const mb_camera *camera)
{
    return (mb_render_options){WIDTH, HEIGHT, quality, 256, .workers = 1, .camera = camera};
}

// The most that the two differ in the mean over a square of 4x4 pixels, in steps of sRGB.
static double worst_patch(const uint8_t *a, const uint8_t *b)
{
    double worst = 0;
    for (int patch = 0; patch < WIDTH * HEIGHT / 16; patch++) {
        int corner = patch / (WIDTH / 4) * 4 * WIDTH + patch % (WIDTH / 4) * 4, sum = 0;
        for (int i = 0; i < 16 * 3; i++) {
            int at = 3 * (corner + i / 12 * WIDTH) + i % 12;
            sum += a[at] - b[at];
        }
        worst = fmax(worst, abs(sum) / 48.0);
    }
    return worst;
}

// Late in a second of reuse, in the first frame after the LED has changed: a ghost of a marble or
// of its shadow, or a late LED, would show as a patch that is far off.
static void a_frame_that_reuses_others_matches_the_reference(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    double time = 28 / 30.0;
    g_autofree uint8_t *final = draw_alone(recording, options_for(MB_QUALITY_FINAL, &camera), time);
    g_autofree uint8_t *truth =
        draw_alone(recording, options_for(MB_QUALITY_REFERENCE, &camera), time);
    likeness found = compare_frames(final, truth, WIDTH, HEIGHT);
    assert_between(psnr_of(found), 35, 99);
    assert_between(ssim_of(found), 0.97, 1);
    assert_between(worst_patch(final, truth), 0, 8);

    g_autofree uint8_t *early =
        draw_alone(recording, options_for(MB_QUALITY_FINAL, &camera), time - 2 / 30.0);
    assert_between(worst_patch(early, truth), 60, 255);
    g_autofree uint8_t *draft = draw_alone(recording, options_for(MB_QUALITY_DRAFT, &camera), time);
    assert_between(mean_difference(draft, truth, BYTES), 0, 5);
    mb_recording_close(recording);
}

static void denoising_brings_a_few_samples_nearer_to_many(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    camera.shots[0] = (mb_shot){.target = {-0.17f, -0.25f, 0}, .height = 0.25f};
    double time = 0.1;
    mb_render_options few = options_for(MB_QUALITY_REFERENCE, &camera);
    g_autofree uint8_t *truth = draw_alone(recording, few, time);
    few.spp = 4;
    g_autofree uint8_t *noisy = draw_alone(recording, few, time);
    few.denoise = true;
    g_autofree uint8_t *denoised = draw_alone(recording, few, time);
    assert_between(psnr_of(compare_frames(denoised, truth, WIDTH, HEIGHT)) -
                       psnr_of(compare_frames(noisy, truth, WIDTH, HEIGHT)),
                   2, 99);
    mb_recording_close(recording);
}

// Across a fresh start too. Nothing comes near the rows at the bottom.
static void what_rests_does_not_flicker(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    mb_renderer *renderer = start_renderer(recording, options_for(MB_QUALITY_FINAL, &camera));
    uint8_t before[BYTES];
    memcpy(before, draw(renderer, 27 / 30.0), BYTES);
    for (int frame = 28; frame < 33; frame++) {
        const uint8_t *now = draw(renderer, frame / 30.0);
        int bottom = 3 * WIDTH * (HEIGHT - 12);
        assert_between(mean_difference(now + bottom, before + bottom, BYTES - bottom), 0, 0.1);
        assert_between(mean_difference(now, before, BYTES), 0.5, 255);
        memcpy(before, now, BYTES);
    }
    mb_renderer_destroy(renderer);
    mb_recording_close(recording);
}

static void resting(double time, mb_instant *now)
{
    (void)time;
    now->positions[0] = 0;
    now->rotations[0] = MB_NO_ROTATION;
}

// By a tenth of a pixel in an exposure, from the same place.
static void creeping(double time, mb_instant *now)
{
    resting(time, now);
    now->positions[0].x = 0.015f * (float)time;
}

static void a_tremble_does_not_change_the_noise(void **state)
{
    mb_part wall = stage_box(MB_BRASS, MB_VEC3(0, 0, -0.08f), MB_VEC3(0.1f, 0.1f, 0.02f));
    mb_cast cast = {.marble_count = 1,
                    .part_count = 1,
                    .palette = {1, {{220, 60, 30}}},
                    .marble_colors = (uint8_t[]){0},
                    .parts = &wall};
    mb_camera camera = steady_camera();
    camera.shots[0].height = 0.3f;
    uint8_t *images[2];
    for (int i = 0; i < 2; i++) {
        mb_recording *recording = record_stage(*state, cast, i ? creeping : resting, 1);
        images[i] = draw_alone(recording, options_for(MB_QUALITY_FINAL, &camera), 0);
        mb_recording_close(recording);
    }
    assert_between(mean_difference(images[0], images[1], BYTES), 1e-4, 0.08);
    g_free(images[0]);
    g_free(images[1]);
}

enum {
    DARTS = 6
};

// Far off to the right by half a second.
static void darting(double time, mb_instant *now)
{
    for (int i = 0; i < DARTS; i++) {
        float way = 3.5f * (float)time - 0.5f - 0.07f * (float)i;
        now->positions[i] = MB_VEC3(way, 0.17f * (float)i - 0.45f + 0.2f * way, 0);
        now->rotations[i] = MB_NO_ROTATION;
    }
    now->drives[0] = 0;
}

static void darting_while_a_wheel_turns(double time, mb_instant *now)
{
    darting(time, now);
    now->drives[0] = 5 * time;
}

// A streak's edge can miss the few samples that decide whether a block has changed. The wall is an
// unlit LED, on which no shadow shows. It hides the wheel, which is in every tile.
static void a_streak_leaves_no_specks(void **state)
{
    mb_part parts[] = {stage_box(MB_LED, MB_VEC3(0, 0, -0.3f), MB_VEC3(2, 2, 0.02f)),
                       stage_box(MB_BRASS, MB_VEC3(0, 0, -0.5f), MB_VEC3(1.4f, 1.4f, 0.02f))};
    parts[1].motion = (mb_motion){MB_Z, parts[1].pose.position, MB_SPIN, 0, 1};
    mb_cast cast = {.marble_count = DARTS,
                    .part_count = MB_COUNT(parts),
                    .drive_count = 1,
                    .led_count = 1,
                    .palette = {1, {{250, 250, 250}}},
                    .marble_colors = (uint8_t[DARTS]){0},
                    .parts = parts};
    mb_camera camera = steady_camera();
    for (int turning = 0; turning <= 1; turning++) {
        mb_recording *recording =
            record_stage(*state, cast, turning ? darting_while_a_wheel_turns : darting, 1.1);
        mb_renderer *renderer = start_renderer(recording, options_for(MB_QUALITY_FINAL, &camera));
        uint8_t fresh[BYTES];
        memcpy(fresh, draw(renderer, 1), BYTES);
        assert_between(worst_patch(draw(renderer, 4 / 30.0), fresh), 30, 255);
        assert_memory_equal(draw(renderer, 16 / 30.0), fresh, BYTES);
        mb_renderer_destroy(renderer);
        mb_recording_close(recording);
    }
}

static void a_window_is_part_of_the_whole_frame(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    mb_render_options options = options_for(MB_QUALITY_REFERENCE, &camera);
    options.spp = 8;
    g_autofree uint8_t *all = draw_alone(recording, options, 0.5);
    options.windows = &(mb_window){0, 64, WIDTH, 32};
    options.window_count = 1;
    g_autofree uint8_t *part = draw_alone(recording, options, 0.5);
    int row = 3 * WIDTH;
    assert_between(mean_difference(all + 64 * row, part + 64 * row, 32 * row), 0, 0.05);
    assert_between(mean_difference(all, part, 64 * row), 0.5, 255);
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_frame_that_reuses_others_matches_the_reference),
        scratch_test(denoising_brings_a_few_samples_nearer_to_many),
        scratch_test(what_rests_does_not_flicker),
        scratch_test(a_tremble_does_not_change_the_noise),
        scratch_test(a_streak_leaves_no_specks),
        scratch_test(a_window_is_part_of_the_whole_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
