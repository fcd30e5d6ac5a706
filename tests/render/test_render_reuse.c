// A frame depends on nothing but its time.
#include "busy.h"
#include "render/redraw.h"
#include "render/scene.h"
#include "render/tile.h"

enum {
    WIDTH = 29,
    HEIGHT = 35,
    BYTES = 3 * WIDTH * HEIGHT,
};

static const mb_render_options small = {WIDTH, HEIGHT, MB_QUALITY_FINAL, .workers = 1};

// Draws every frame from the first listed to the last in turn, then the listed ones out of turn.
static void check_frames(const mb_recording *recording, mb_render_options options,
                         const int *listed, int count)
{
    mb_renderer *renderer = start_renderer(recording, options);
    size_t bytes = 3UL * options.width * options.height;
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    for (int frame = listed[0]; frame <= listed[count - 1]; frame++)
        g_ptr_array_add(images, g_memdup2(draw(renderer, frame / 30.0), bytes));
    assert_memory_not_equal(images->pdata[0], images->pdata[images->len - 1], bytes);
    for (int i = 0; i < count; i++)
        if (memcmp(draw(renderer, listed[i] / 30.0), images->pdata[listed[i] - listed[0]], bytes) !=
            0)
            fail_msg("frame %d differs", listed[i]);
    g_autofree uint8_t *alone = draw_alone(recording, options, listed[count - 1] / 30.0);
    assert_memory_equal(alone, images->pdata[images->len - 1], bytes);
    mb_renderer_destroy(renderer);
}

static void a_redrawn_frame_equals_the_same_frame_drawn_alone(void **state)
{
    mb_recording *recording = record_busy(*state);
    // Through the flash, the cut, the camera's rest and its closing move, forward and back.
    const int frames[] = {19, 22, 62, 33, 33, 47, 31, 58, 65};
    check_frames(recording, small, frames, MB_COUNT(frames));
    // Draft reuses nothing in a smaller frame.
    mb_camera camera = steady_camera();
    camera.shots[0].height = 4;
    check_frames(recording, (mb_render_options){500, 400, .workers = 1, .camera = &camera},
                 (int[]){9, 11, 12}, 3);
    mb_recording_close(recording);
}

static void only_what_changed_is_redrawn(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_scene scene;
    mb_redraw redraw;
    mb_error error;
    Frame frame = mb_blank_frame(400, 480);
    mb_aim_frame(&frame, (mb_shot){.height = 1.1f});
    assert_ok(mb_scene_create(&scene, recording, 1, &error), error);
    assert_true(mb_redraw_create(&redraw, &frame, scene.primitives.count));
    mb_redraw_all(&redraw, &frame, &scene.primitives);
    static float changes[400 * 480 / (TILE_SIZE * TILE_SIZE)];
    const struct {
        double time, least, most; // shares of the tiles
    } steps[] = {{0.733, 0.05, 0.3}, {4, 0.05, 0.4}, {4.033, 0, 0}};
    for (int i = 0; i < MB_COUNT(steps); i++) {
        assert_ok(mb_scene_expose(&scene, MB_USUAL_CLOCK, steps[i].time, &error), error);
        mb_redraw_changes(&redraw, &frame, &scene.primitives, changes);
        assert_between((double)redraw.stale.count / mb_tile_count(&frame), steps[i].least,
                       steps[i].most);
    }
    // What one tile's sentinels see is drawn in its neighbours too.
    changes[5 * frame.tiles_across + 5] = 100;
    mb_redraw_changes(&redraw, &frame, &scene.primitives, changes);
    assert_int_equal(redraw.stale.count, 9);
    assert_int_equal(redraw.around.count, 25);
    mb_redraw_destroy(&redraw);
    mb_scene_destroy(&scene);
    mb_recording_close(recording);
}

static void the_number_of_workers_changes_nothing(void **state)
{
    mb_recording *recording = record_busy(*state);
    for (mb_quality quality = MB_QUALITY_DRAFT; quality <= MB_QUALITY_REFERENCE; quality++) {
        uint8_t *one = draw_alone(
            recording, (mb_render_options){WIDTH, HEIGHT, quality, 2, .workers = 1}, 1.1);
        uint8_t *three = draw_alone(
            recording, (mb_render_options){WIDTH, HEIGHT, quality, 2, .workers = 3}, 1.1);
        assert_memory_equal(one, three, BYTES);
        g_free(one);
        g_free(three);
    }
    mb_recording_close(recording);
}

static void every_instruction_set_draws_the_same_picture(void **state)
{
    mb_recording *recording = record_busy(*state);
    uint8_t *widest = draw_alone(recording, small, 1.1);
    assert_int_equal(setenv("MARBLES_ISA", "baseline", 1), 0);
    uint8_t *baseline = draw_alone(recording, small, 1.1);
    assert_int_equal(unsetenv("MARBLES_ISA"), 0);
    assert_between(mean_difference(widest, baseline, BYTES), 0, 0.1);
    g_free(widest);
    g_free(baseline);
    mb_recording_close(recording);
}

static void impossible_options_are_refused(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_error error;
    assert_null(mb_renderer_create(recording, &(mb_render_options){.width = 8193}, &error));
    assert_error(error, MB_BAD_INPUT, "8193x1920");
    assert_null(mb_renderer_create(recording, &(mb_render_options){.spp = -1}, &error));
    assert_error(error, MB_BAD_INPUT, "samples a pixel");
    assert_null(mb_renderer_create(recording, &(mb_render_options){.workers = -1}, &error));
    assert_error(error, MB_BAD_INPUT, "workers");
    assert_null(mb_renderer_create(recording, &(mb_render_options){.window_count = 1}, &error));
    assert_error(error, MB_BAD_INPUT, "windows");
    mb_renderer *renderer = start_renderer(recording, (mb_render_options){.width = 1, .height = 1});
    assert_null(mb_render_frame(renderer, NAN, &error));
    assert_error(error, MB_BAD_INPUT, "finite");
    draw(renderer, 1e9);
    mb_renderer_destroy(renderer);
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_redrawn_frame_equals_the_same_frame_drawn_alone),
        scratch_test(only_what_changed_is_redrawn),
        scratch_test(the_number_of_workers_changes_nothing),
        scratch_test(every_instruction_set_draws_the_same_picture),
        scratch_test(impossible_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
