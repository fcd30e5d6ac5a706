// The calls that a live view makes.
#include "busy.h"
#include "likeness.h"

enum {
    WIDTH = 64,
    HEIGHT = 80,
    BYTES = 3 * WIDTH * HEIGHT,
};

static double psnr(const uint8_t *a, const uint8_t *b)
{
    return psnr_of(compare_frames(a, b, WIDTH, HEIGHT));
}

static void any_shot_looks_as_it_would_in_a_film(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    camera.shots[0].yaw = 0.4f;
    mb_render_options options = {WIDTH, HEIGHT, MB_QUALITY_DRAFT, .workers = 1};
    mb_renderer *live = start_renderer(recording, options);
    options.camera = &camera;
    g_autofree uint8_t *early = draw_alone(recording, options, 0.8);
    g_autofree uint8_t *late = draw_alone(recording, options, 1.1);
    assert_between(psnr(early, late), 0, 32);

    // The automatic camera's clock starts with a flash.
    double flash = MB_USUAL_CLOCK.flash;
    mb_error error;
    assert_ok(mb_render_shot(live, 2, steady_camera().shots[0], true, &error), error);
    assert_between(psnr(mb_render_shot(live, flash + 0.8, camera.shots[0], true, &error), early),
                   60, 999);
    assert_between(psnr(mb_render_shot(live, flash + 1.1, camera.shots[0], true, &error), late), 42,
                   999);
    assert_null(mb_render_more(live, &error));
    assert_error(error, MB_BAD_INPUT, "reference quality");
    mb_renderer_destroy(live);
    mb_recording_close(recording);
}

static void more_samples_close_in_on_the_reference(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_camera camera = steady_camera();
    mb_render_options options = {WIDTH, HEIGHT,       MB_QUALITY_REFERENCE,
                                 256,   .workers = 1, .camera = &camera};
    g_autofree uint8_t *truth = draw_alone(recording, options, 1);
    options.spp = 2;
    options.denoise = true;
    mb_renderer *live = start_renderer(recording, options);
    g_autofree uint8_t *first = g_memdup2(draw(live, 1), BYTES);
    mb_error error;
    double before = psnr(first, truth);
    for (int round = 2; round <= 64; round++) {
        const uint8_t *image = mb_render_more(live, &error);
        assert_ok(image, error);
        if (round != 4 && round != 16 && round != 64)
            continue;
        assert_between(psnr(image, truth), before + 2.5, 99);
        before = psnr(image, truth);
    }
    assert_between(before, 40, 99);
    // The next picture starts afresh.
    assert_memory_equal(draw(live, 1), first, BYTES);
    mb_renderer_destroy(live);
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(any_shot_looks_as_it_would_in_a_film),
        scratch_test(more_samples_close_in_on_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
