// A frame depends on nothing but its time.
#include "render/camera.h"
#include "render/redraw.h"
#include "render/scene.h"
#include "render/tile.h"
#include "stage.h"

#define DURATION 1.5

enum {
    WIDTH = 101,
    HEIGHT = 123,
    BYTES = 3 * WIDTH * HEIGHT,
};

static const mb_render_options small = {.width = WIDTH, .height = HEIGHT, .workers = 1};

// One marble rests, one spins on the spot, one bounces past them and one darts, then stops.
static void busy(double time, mb_instant *now)
{
    float t = (float)time;
    now->positions[0] = MB_VEC3(-0.2f, -0.3f, 0);
    now->positions[1] = MB_VEC3(-0.2f, -0.2f, 0);
    now->positions[2] = MB_VEC3(-0.09f, 0.6f * fabsf(sinf(7 * t)) - 0.3f, 0);
    now->positions[3] = MB_VEC3(0.2f, mb_clamp(8 * (1.2f - t), -0.3f, 0.9f), 0.02f);
    for (int i = 0; i < 4; i++)
        now->rotations[i] = mb_quat_about(MB_Y, i == 1 ? 3 * t : 0);
    now->drives[0] = 5 * time;
    now->leds[0] = (mb_color){(int)(t * 10) % 2 * 255, 40, 0};
}

static mb_recording *record_busy(const char *folder)
{
    mb_part parts[] = {
        stage_box(MB_WALNUT, MB_VEC3(0, 0, -0.08f), MB_VEC3(0.4f, 0.5f, 0.02f)),
        stage_box(MB_GLASS, MB_VEC3(0, -0.2f, 0.1f), MB_VEC3(0.3f, 0.2f, 0.005f)),
        stage_box(MB_LED, MB_VEC3(-0.25f, 0.3f, 0), MB_VEC3(0.03f, 0.03f, 0.005f)),
        stage_box(MB_BRASS, MB_VEC3(0.1f, 0.3f, 0), MB_VEC3(0.1f, 0.01f, 0.04f)),
        {.shape = MB_ELBOW,
         .material = MB_GLASS,
         .pose = {0, MB_NO_ROTATION},
         .radius = 0.055f,
         .wall = 0.005f,
         .half_slot = 1,
         .bend_radius = 0.2f,
         .half_bend = 0.5f,
         .motion = {.kind = MB_CRANK, .axis = {0, 0.02f, 0}, .gear = 3}},
    };
    parts[3].motion = (mb_motion){MB_Z, parts[3].pose.position, MB_SPIN, 0, 1};
    mb_landmark landmarks[] = {{{{-0.4f, -0.5f, -0.1f}, {0.4f, 0.5f, 0.1f}}, "machine"},
                               {{{-0.3f, -0.4f, -0.1f}, {0.3f, 0, 0.1f}}, "picture"}};
    mb_cast cast = {.marble_count = 4,
                    .part_count = MB_COUNT(parts),
                    .drive_count = 1,
                    .led_count = 1,
                    .landmark_count = 2,
                    .palette = {2, {{220, 60, 30}, {240, 240, 240}}},
                    .marble_colors = (uint8_t[]){0, 1, 0, 1},
                    .parts = parts,
                    .landmarks = landmarks};
    return record_stage(folder, cast, busy, DURATION);
}

static void a_redrawn_frame_equals_the_same_frame_drawn_alone(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_renderer *renderer = start_renderer(recording, small);
    // Through the flash, the cut, the hold and the closing move; then a repeat and jumps about.
    const int afterwards[] = {40, 40, 55, 25, 110, 111};
    int changes = 0;
    uint8_t *before = g_malloc0(BYTES);
    for (int i = 19; i < 70 + MB_COUNT(afterwards); i++) {
        double time = (i < 70 ? i : afterwards[i - 70]) / 30.0;
        uint8_t *alone = draw_alone(recording, small, time);
        if (memcmp(draw(renderer, time), alone, BYTES) != 0)
            fail_msg("the frame at %g s differs", time);
        changes += memcmp(before, alone, BYTES) != 0;
        g_free(before);
        before = alone;
    }
    assert_int_equal(changes, 54);
    g_free(before);
    mb_renderer_destroy(renderer);
    mb_recording_close(recording);
}

static void only_what_changed_is_redrawn(void **state)
{
    mb_recording *recording = record_busy(*state);
    mb_scene scene;
    mb_redraw redraw;
    mb_error error;
    Frame frame = {.width = 400, .height = 480, .tiles_across = mb_tiles_over(400)};
    mb_aim_frame(&frame, (mb_shot){.height = 1.1f});
    assert_ok(mb_scene_create(&scene, recording, 1, &error), error);
    assert_true(mb_redraw_create(&redraw, &frame));
    const struct {
        double time, least, most; // shares of the tiles
    } steps[] = {{1, 1, 1}, {1.033, 0.05, 0.3}, {4, 0.05, 0.4}, {4.033, 0, 0}};
    for (int i = 0; i < MB_COUNT(steps); i++) {
        assert_ok(mb_scene_expose(&scene, MB_USUAL_CLOCK, steps[i].time, &error), error);
        assert_true(mb_redraw_plan(&redraw, &frame, &scene.primitives));
        assert_between((double)redraw.stale_count / redraw.tile_count, steps[i].least,
                       steps[i].most);
    }
    mb_redraw_destroy(&redraw);
    mb_scene_destroy(&scene);
    mb_recording_close(recording);
}

static void the_number_of_workers_changes_nothing(void **state)
{
    mb_recording *recording = record_busy(*state);
    for (mb_quality quality = MB_QUALITY_DRAFT; quality <= MB_QUALITY_REFERENCE; quality++) {
        uint8_t *one = draw_alone(
            recording, (mb_render_options){WIDTH, HEIGHT, quality, 2, .workers = 1}, 1.9);
        uint8_t *three = draw_alone(
            recording, (mb_render_options){WIDTH, HEIGHT, quality, 2, .workers = 3}, 1.9);
        assert_memory_equal(one, three, BYTES);
        g_free(one);
        g_free(three);
    }
    mb_recording_close(recording);
}

static void every_instruction_set_draws_the_same_picture(void **state)
{
    mb_recording *recording = record_busy(*state);
    uint8_t *widest = draw_alone(recording, small, 1.9);
    assert_int_equal(setenv("MARBLES_ISA", "baseline", 1), 0);
    uint8_t *baseline = draw_alone(recording, small, 1.9);
    assert_int_equal(unsetenv("MARBLES_ISA"), 0);
    assert_between(mean_difference(widest, baseline, BYTES), 0, 0.05);
    g_free(widest);
    g_free(baseline);
    mb_recording_close(recording);
}

static void draft_looks_like_reference(void **state)
{
    mb_recording *recording = record_busy(*state);
    uint8_t *draft = draw_alone(recording, (mb_render_options){.width = 40, .height = 50}, 1.9);
    uint8_t *reference = draw_alone(
        recording, (mb_render_options){40, 50, MB_QUALITY_REFERENCE, 200, .workers = 1}, 1.9);
    assert_between(mean_difference(draft, reference, 3 * 40 * 50), 0, 9);
    g_free(draft);
    g_free(reference);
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
        scratch_test(draft_looks_like_reference),
        scratch_test(impossible_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
