// The film's last frame shows the target's colours, and fills the frame's width with them.
#include "machines/machine.h"
#include "stage.h"

enum {
    LANES = 8,
    ROWS = 6,
    // A marble is as many pixels wide as one of a 30x30 picture is on a phone.
    WIDTH = 100,
    HEIGHT = 178,
};

static const mb_palette palette = {12,
                                   {{225, 90, 40},
                                    {40, 80, 190},
                                    {50, 150, 70},
                                    {128, 128, 128},
                                    {250, 220, 90},
                                    {245, 245, 245},
                                    {15, 15, 18},
                                    {200, 30, 40},
                                    {230, 180, 150},
                                    {110, 60, 150},
                                    {120, 200, 230},
                                    {100, 65, 40}}};

// In pixels.
static vec3 project(const Frame *frame, vec3 point)
{
    vec3 toward = point - frame->eye.xyz;
    vec3 on_plane = toward / dot(toward, frame->forward.xyz) - frame->corner.xyz;
    return vec3(dot(on_plane, frame->right.xyz), dot(on_plane, frame->down.xyz), 0) /
           square(frame->forward.w);
}

static mb_vec3 oklab_within(const uint8_t *image, vec3 middle, float radius)
{
    mb_vec3 sum = 0;
    int count = 0;
    for (int y = (int)(middle.y - radius); y < middle.y + radius; y++) {
        for (int x = (int)(middle.x - radius); x < middle.x + radius; x++) {
            if (hypotf(x + 0.5f - middle.x, y + 0.5f - middle.y) < radius) {
                const uint8_t *pixel = image + 3 * (y * WIDTH + x);
                sum += mb_color_to_linear((mb_color){pixel[0], pixel[1], pixel[2]});
                count++;
            }
        }
    }
    return mb_linear_to_oklab(sum / (float)count);
}

static mb_vec3 oklab_of(int color)
{
    return mb_linear_to_oklab(mb_color_to_linear(palette.colors[color]));
}

static void check_colors(const mb_recording *recording, mb_quality quality, const uint8_t *cells)
{
    mb_renderer *renderer =
        start_renderer(recording, (mb_render_options){WIDTH, HEIGHT, quality, 16, .workers = 1});
    const mb_camera *camera = mb_renderer_options(renderer)->camera;
    double duration = mb_recording_duration(recording);
    double time = (mb_clock_frames(camera->clock, duration) - 1.0) / camera->clock.fps;
    const uint8_t *image = draw(renderer, time);
    Frame frame = {.width = WIDTH, .height = HEIGHT};
    mb_aim_frame(&frame, mb_camera_shot(camera, time));
    mb_bounds picture = mb_recording_landmark(recording, "picture")->bounds;
    assert_between(project(&frame, picture.high).x - project(&frame, picture.low).x, 0.85 * WIDTH,
                   WIDTH);

    double sum = 0;
    float radius = mb_recording_cast(recording)->marble_radius;
    for (int marble = 0; marble < LANES * ROWS; marble++) {
        vec3 center = mb_recording_marble(recording, marble, duration).position;
        vec3 place = (center - picture.low) / (picture.high - picture.low);
        int wanted = cells[(ROWS - 1 - (int)(place.y * ROWS)) * LANES + (int)(place.x * LANES)];
        vec3 middle = project(&frame, center);
        vec3 seen = oklab_within(image, middle,
                                 0.8f * (project(&frame, center + radius * MB_X).x - middle.x));
        float error = length(seen - oklab_of(wanted));
        // Highlights lift black.
        bool clear = oklab_of(wanted).x >= 0.2f;
        assert_between(error, 0, clear ? 0.1 : 0.2);
        for (int other = 0; other < palette.count && clear; other++)
            assert_between(length(seen - oklab_of(other)), error, 9);
        sum += error;
    }
    assert_between(sum / (LANES * ROWS), 0, 0.055);
    mb_renderer_destroy(renderer);
}

static void each_marble_comes_out_nearest_to_its_pixels_colour(void **state)
{
    uint8_t cells[LANES * ROWS];
    for (int i = 0; i < LANES * ROWS; i++)
        cells[i] = (uint8_t)(i * 5 % palette.count);
    mb_mosaic target = {LANES, ROWS, palette, cells};
    mb_bake_options options = {&target, mb_machines->default_groups(LANES), 1, 1};
    mb_bake_result result;
    mb_error error;
    assert_ok(mb_machines->bake(&options, *state, (mb_progress){0}, &result, &error), error);
    mb_bake_result_destroy(&result);
    mb_recording *recording = mb_recording_open(*state, &error);
    assert_ok(recording, error);
    for (mb_quality quality = MB_QUALITY_DRAFT; quality <= MB_QUALITY_REFERENCE; quality++)
        check_colors(recording, quality, cells);
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_marble_comes_out_nearest_to_its_pixels_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
