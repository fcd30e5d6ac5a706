// Records scripted scenes for the renderer to draw.
#pragma once

#include <string.h>

#include "base/array.h"
#include "render/render.h"
#include "scratch.h"

#define STAGE_RADIUS 0.05f
#define STAGE_STEP_RATE 240

// Fills in the instant at a time.
typedef void stage_script(double time, mb_instant *instant);

static inline mb_recording *record_stage(const char *folder, mb_cast cast, stage_script *script,
                                         double duration)
{
    cast.step_rate = STAGE_STEP_RATE;
    cast.marble_radius = STAGE_RADIUS;
    mb_error error;
    mb_instant now;
    assert_ok(mb_instant_create(&now, &cast, &error), error);
    mb_recorder *recorder = mb_recorder_create(folder, &cast, &error);
    assert_ok(recorder, error);
    for (int step = 0; step <= duration * STAGE_STEP_RATE; step++) {
        script((double)step / STAGE_STEP_RATE, &now);
        mb_instant_view view = {now.positions, now.rotations, now.drives, now.leds};
        assert_ok(mb_recorder_add(recorder, view, NULL, 0, &error), error);
    }
    assert_ok(mb_recorder_finish(recorder, &error), error);
    mb_recorder_destroy(recorder);
    mb_instant_destroy(&now);
    mb_recording *recording = mb_recording_open(folder, &error);
    assert_ok(recording, error);
    return recording;
}

static inline mb_part stage_box(mb_material material, mb_vec3 center, mb_vec3 half_size)
{
    return (mb_part){.shape = MB_BOX,
                     .material = material,
                     .pose = {center, MB_NO_ROTATION},
                     .half_size = half_size};
}

static inline mb_renderer *start_renderer(const mb_recording *recording, mb_render_options options)
{
    mb_error error;
    mb_renderer *renderer = mb_renderer_create(recording, &options, &error);
    assert_ok(renderer, error);
    return renderer;
}

static inline const uint8_t *draw(mb_renderer *renderer, double film_time)
{
    mb_error error;
    const uint8_t *image = mb_render_frame(renderer, film_time, &error);
    assert_ok(image, error);
    return image;
}

// One frame from a renderer of its own. Release it with g_free.
static inline uint8_t *draw_alone(const mb_recording *recording, mb_render_options options,
                                  double film_time)
{
    mb_renderer *renderer = start_renderer(recording, options);
    uint8_t *image = g_memdup2(draw(renderer, film_time), 3UL * options.width * options.height);
    mb_renderer_destroy(renderer);
    return image;
}

// In steps of sRGB.
static inline double mean_difference(const uint8_t *a, const uint8_t *b, int bytes)
{
    double sum = 0;
    for (int i = 0; i < bytes; i++)
        sum += abs(a[i] - b[i]);
    return sum / bytes;
}
