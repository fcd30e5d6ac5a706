// A frame in the making: the kernel's buffers, and the order in which its passes fill them.
#pragma once

#include "render/cpu/cpu.h"
#include "render/light_cache.h"
#include "render/redraw.h"
#include "render/render.h"
#include "render/tile_lists.h"
#include "render/vulkan/gpu.h"

typedef struct {
    Frame frame;
    const mb_primitives *primitives;
    int workers;
    mb_job_runner *run_job;
    mb_gpu *gpu;    // runs the jobs instead, on buffers of its own, unless it is NULL
    mb_buffers own; // those that nothing below owns
    mb_bvh bvh;
    mb_tile_lists lists;
    mb_light_cache cache;
    mb_redraw redraw;
    uint8_t *image; // three bytes a pixel
} mb_canvas;

// Those that return a bool are false when memory runs out. The scene must outlive the canvas.
bool mb_canvas_create(mb_canvas *canvas, const mb_scene *scene, Frame frame, mb_device device);
void mb_canvas_destroy(mb_canvas *canvas);
// Takes in the scene as it is now, and brings the light cache up to date if the frame uses it.
bool mb_canvas_light(mb_canvas *canvas, bool afresh);
// Samples every tile. If `watch`, the next frame may be an update of this one.
bool mb_canvas_draw(mb_canvas *canvas, bool watch);
// Samples the tiles in the windows, and the rest only enough for their bloom.
bool mb_canvas_draw_windows(mb_canvas *canvas, const mb_window *windows, int count);
// Samples what has changed since the last frame, whose camera was the same.
bool mb_canvas_update(mb_canvas *canvas);
// Turns the samples into the image.
void mb_canvas_develop(mb_canvas *canvas);
// Waits for the image that was developed last, or on a GPU the one before; NULL if the GPU failed.
const uint8_t *mb_canvas_image(mb_canvas *canvas, bool last, mb_error *error);
