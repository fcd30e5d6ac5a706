// Draws the frames of a recording's film.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "recording/recording.h"
#include "render/camera.h"
#include "render/device.h"

enum {
    MB_RENDER_DEFAULT_WIDTH = 1080,
    MB_RENDER_DEFAULT_HEIGHT = 1920,
    MB_RENDER_DEFAULT_SPP = 64,
    MB_RENDER_MAX_SIDE = 8192,
    MB_RENDER_MAX_SPP = 65536,
    // Reuse starts afresh this often, from film time 0. Starting there costs no extra work.
    MB_RENDER_RESTART_SECONDS = 1,
};

typedef enum {
    MB_QUALITY_DRAFT,     // direct light and a guess at the rest, from a few samples
    MB_QUALITY_FINAL,     // the reference's picture, from cached light and samples kept over frames
    MB_QUALITY_REFERENCE, // the plain path tracer
} mb_quality;

// Pixels, from the top left.
typedef struct {
    int left, top, width, height;
} mb_window;

// Zero means the default.
typedef struct {
    int width, height; // pixels
    mb_quality quality;
    int spp;                 // samples a pixel, for reference quality
    int workers;             // threads; the default is every core
    const mb_camera *camera; // NULL for the automatic one on the usual clock
    bool denoise;            // filters the light, as final quality always does
    // If there are any, reference quality spends its samples on these alone. They must outlive the
    // renderer.
    const mb_window *windows;
    int window_count;
    bool hasty; // takes no more samples where there is contrast, which a live view cannot wait for
    mb_device device; // from mb_device_choose; the default is the CPU
} mb_render_options;

typedef struct mb_renderer mb_renderer;

// The recording must outlive the renderer.
mb_renderer *mb_renderer_create(const mb_recording *recording, const mb_render_options *options,
                                mb_error *error);
void mb_renderer_destroy(mb_renderer *renderer);
// The options in use, with the defaults filled in.
const mb_render_options *mb_renderer_options(const mb_renderer *renderer);

// About how long a frame takes after the one before it, relative to the cheapest.
double mb_frame_cost(const mb_renderer *renderer, double film_time);
// The frame exposed around a film time (see base/clock.h), as width * height * 3 bytes of sRGB
// from the top left, which the renderer owns and overwrites in the next call; NULL on failure.
// A frame depends on neither the frames drawn before it nor the number of workers, but consecutive
// frames are the fastest.
const uint8_t *mb_render_frame(mb_renderer *renderer, double film_time, mb_error *error);
// The same, when the next call will be for `next_time`: a GPU goes on to that frame while this one
// is read back. NAN if there is none.
const uint8_t *mb_render_frame_before(mb_renderer *renderer, double film_time, double next_time,
                                      mb_error *error);

// For a live view: the same from any shot, without going through the frames before. With `reuse`,
// it redraws only what has changed since the last such call, if the shot is the same.
const uint8_t *mb_render_shot(mb_renderer *renderer, double film_time, mb_shot shot, bool reuse,
                              mb_error *error);
// Adds `spp` samples a pixel to the last picture, which must be in reference quality.
const uint8_t *mb_render_more(mb_renderer *renderer, mb_error *error);
