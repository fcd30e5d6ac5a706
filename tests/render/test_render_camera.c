#include "render/camera.h"
#include "stage.h"

static const mb_landmark landmarks[] = {
    {{{-2.2f, -0.2f, -0.9f}, {2.2f, 6.8f, 0.3f}}, "machine"},
    {{{-1.75f, 0, -0.06f}, {1.75f, 3, 0.06f}}, "picture"},
    {{{0, 5.8f, -0.3f}, {0.6f, 6.6f, 0.3f}}, "first"},
    {{{0.1f, 5.2f, -0.1f}, {0.5f, 5.6f, 0.1f}}, "second"},
    {{{0.3f, 4.3f, -0.1f}, {0.6f, 4.6f, 0.1f}}, "third"},
    {{{0, 3.1f, -0.1f}, {0.6f, 3.3f, 0.1f}}, "last"},
};

static void nothing_moves(double time, mb_instant *instant)
{
    (void)time, (void)instant;
}

static mb_camera plan(const char *folder, int landmark_count, double duration, float aspect)
{
    mb_cast cast = {.landmark_count = landmark_count, .landmarks = landmarks, .palette.count = 1};
    mb_recording *recording = record_stage(folder, cast, nothing_moves, duration);
    mb_camera camera = mb_camera_plan(recording, landmarks[0].bounds, aspect);
    mb_recording_close(recording);
    return camera;
}

// In heights of the frame.
static float step_between(mb_shot a, mb_shot b)
{
    return length(b.target - a.target) / a.height + fabsf(logf(b.height / a.height)) +
           fabsf(b.yaw - a.yaw) + fabsf(b.pitch - a.pitch);
}

static void the_path_has_no_jump_or_jolt_after_the_flash(void **state)
{
    const double durations[] = {10, 60};
    for (int i = 0; i < 2 * MB_COUNT(durations); i++) {
        double duration = durations[i / 2];
        mb_camera camera = plan(*state, i % 2 ? 1 : MB_COUNT(landmarks), duration, 0.5625f);
        float last_step = 0;
        for (int frame = 21; frame < mb_clock_frames(camera.clock, duration); frame++) {
            float step = step_between(mb_camera_shot(&camera, frame / 30.0),
                                      mb_camera_shot(&camera, (frame + 1) / 30.0));
            assert_between(step, 0, 0.06);
            assert_near(step, last_step, 0.006);
            last_step = step;
        }
    }
}

static void it_flashes_the_result_walks_down_then_holds_perfectly_still(void **state)
{
    mb_camera camera = plan(*state, MB_COUNT(landmarks), 60, 0.5625f);
    assert_true(step_between(mb_camera_shot(&camera, 0.69), mb_camera_shot(&camera, 62)) == 0);
    assert_near(mb_camera_shot(&camera, 0.7).target.y, 6.2, 0.5);
    assert_near(mb_camera_shot(&camera, 10.5).target.y, 3.2, 0.01);
    assert_between(mb_camera_shot(&camera, 10.5).height, 1, 3);
    mb_shot whole = mb_camera_shot(&camera, 16);
    for (int frame = 16 * 30; frame < 59 * 30; frame++)
        assert_true(step_between(whole, mb_camera_shot(&camera, frame / 30.0)) == 0);
}

static void a_frame_costs_more_while_the_camera_moves(void **state)
{
    mb_cast cast = {
        .landmark_count = MB_COUNT(landmarks), .landmarks = landmarks, .palette.count = 1};
    mb_recording *recording = record_stage(*state, cast, nothing_moves, 30);
    mb_renderer *renderer = start_renderer(
        recording, (mb_render_options){.width = 9, .height = 16, .quality = MB_QUALITY_FINAL});
    assert_true(mb_frame_cost(renderer, 5) > mb_frame_cost(renderer, 20));
    mb_renderer_destroy(renderer);
    mb_recording_close(recording);
}

// The bounds are all in view, and nearly fill the frame one way.
static void check_framing(mb_shot shot, mb_bounds bounds, float aspect)
{
    vec2 half = {shot.height * aspect / 2, shot.height / 2};
    vec2 reach = max(bounds.high - shot.target, shot.target - bounds.low).xy / half;
    assert_between(max(reach.x, reach.y), 0.85, 1);
}

static void every_aspect_frames_the_work_and_then_the_picture(void **state)
{
    const float aspects[] = {0.3f, 0.5625f, 1, 1.78f};
    for (int i = 0; i < MB_COUNT(aspects); i++) {
        mb_camera camera = plan(*state, MB_COUNT(landmarks), 10, aspects[i]);
        mb_shot work = mb_camera_shot(&camera, 9);
        mb_bounds shown = landmarks[0].bounds;
        if (aspects[i] >= 1) // the hoppers make way
            shown.high.y = aspects[i] > 1 ? landmarks[MB_COUNT(landmarks) - 1].bounds.high.y : 4.8f;
        if (aspects[i] > 1)
            shown.low.y = landmarks[1].bounds.low.y;
        check_framing(work, shown, aspects[i]);
        assert_between((shown.high.x - shown.low.x) / (work.height * aspects[i]), 0.6, 1);
        check_framing(mb_camera_shot(&camera, 13), landmarks[1].bounds, aspects[i]);
        mb_shot result = mb_camera_shot(&camera, 13);
        assert_between((result.target.y - 1.5) / result.height, 0, 0.08);
    }
}

static mb_camera_key key(double time, const char *landmark)
{
    mb_camera_key made = {.time = time, .zoom = 1};
    g_strlcpy(made.landmark, landmark, sizeof made.landmark);
    return made;
}

static bool direct(const char *folder, const mb_direction *direction, mb_camera *camera,
                   mb_error *error)
{
    mb_cast cast = {
        .landmark_count = MB_COUNT(landmarks), .landmarks = landmarks, .palette.count = 1};
    mb_recording *recording = record_stage(folder, cast, nothing_moves, 20);
    bool directed = mb_camera_direct(recording, direction, 0.5625f, camera, error);
    mb_recording_close(recording);
    return directed;
}

static void keys_glide_hold_and_cut(void **state)
{
    mb_direction direction = {
        .clock = {.fps = 60, .hold = 5},
        .key_count = 4,
        .keys = {key(1, "third"), key(5, "third"), key(10, "machine"), key(-2, "picture")},
    };
    direction.keys[1].zoom = 2;
    direction.keys[1].yaw = 30;
    direction.keys[2].cut = direction.keys[3].from_end = true;
    mb_camera camera;
    mb_error error;
    assert_ok(direct(*state, &direction, &camera, &error), error);
    mb_shot first = mb_camera_shot(&camera, 0), closer = mb_camera_shot(&camera, 5);
    assert_near(first.target.y, 4.45, 1e-4);
    assert_true(step_between(first, mb_camera_shot(&camera, 1)) == 0);
    assert_near(closer.height, first.height / 2, 1e-4);
    assert_near(closer.yaw, MB_DEGREES(30), 1e-6);
    assert_near(mb_camera_shot(&camera, 3).yaw, MB_DEGREES(15), 1e-3);
    assert_true(step_between(closer, mb_camera_shot(&camera, 9.999)) == 0);
    check_framing(mb_camera_shot(&camera, 10), landmarks[0].bounds, 0.5625f);
    assert_true(step_between(mb_camera_shot(&camera, 17.5), camera.flash) > 0);
    assert_true(step_between(mb_camera_shot(&camera, 18), camera.flash) == 0);
}

static void the_result_is_reached_however_short_the_hold(void **state)
{
    mb_camera camera;
    mb_error error;
    assert_ok(direct(*state, &(mb_direction){.clock.fps = 30}, &camera, &error), error);
    assert_near(mb_camera_shot(&camera, 0).target.y, 6.2, 0.5);
    assert_between(step_between(mb_camera_shot(&camera, 20 - 1 / 30.0), camera.flash), 0, 0.002);
}

static void wrong_keys_are_refused(void **state)
{
    mb_direction direction = {MB_USUAL_CLOCK, 2, {key(3, "first"), key(4, "attic")}};
    mb_camera camera;
    mb_error error;
    assert_false(direct(*state, &direction, &camera, &error));
    assert_error(error, MB_BAD_INPUT, "no landmark 'attic'; use one of machine, picture, first");
    direction.keys[1] = key(-19, "last");
    direction.keys[1].from_end = true;
    assert_false(direct(*state, &direction, &camera, &error));
    assert_error(error, MB_BAD_INPUT, "on last at 1.70 s follows one at 3.00 s");
}

static void lie_still(double time, mb_instant *instant)
{
    (void)time;
    instant->positions[0] = 0;
    instant->rotations[0] = MB_NO_ROTATION;
}

static void a_close_up_looks_past_what_is_opaque(void **state)
{
    for (int glass = 0; glass < 2; glass++) {
        mb_part lintel = stage_box(glass ? MB_GLASS : MB_BRASS, MB_VEC3(0, 0.45f, 0.5f),
                                   MB_VEC3(1, 0.5f, 0.01f));
        mb_cast cast = {.marble_count = 1,
                        .part_count = 1,
                        .parts = &lintel,
                        .palette = {.count = 1},
                        .marble_colors = (uint8_t[]){0}};
        mb_recording *recording = record_stage(*state, cast, lie_still, 0.1);
        mb_camera camera = mb_camera_close_up(recording, (mb_bounds){-0.3f, 0.3f}, 1);
        assert_near(mb_camera_shot(&camera, 0).pitch, MB_DEGREES(glass ? 8 : -15), 1e-4);
        mb_recording_close(recording);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_path_has_no_jump_or_jolt_after_the_flash),
        scratch_test(it_flashes_the_result_walks_down_then_holds_perfectly_still),
        scratch_test(a_frame_costs_more_while_the_camera_moves),
        scratch_test(every_aspect_frames_the_work_and_then_the_picture),
        scratch_test(keys_glide_hold_and_cut),
        scratch_test(the_result_is_reached_however_short_the_hold),
        scratch_test(wrong_keys_are_refused),
        scratch_test(a_close_up_looks_past_what_is_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
