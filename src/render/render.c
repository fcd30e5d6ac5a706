#include "render/render.h"

#include <omp.h>

#include "render/charts.h"
#include "render/cpu/cpu.h"
#include "render/crowding.h"
#include "render/lighting.h"
#include "render/redraw.h"
#include "render/tile.h"

// A draft frame is drawn whole when the camera has moved.
#define MOVING_CAMERA_COST 9

struct mb_renderer {
    mb_render_options options;
    mb_job_runner *run_job;
    mb_scene scene;
    mb_camera camera;
    Frame frame;
    mb_bvh bvh;
    uint *pixels;
    uint8_t *image;
    // For draft quality alone.
    mb_light_map light_map;
    mb_redraw redraw;
    uint *probes;
};

static void run(mb_renderer *renderer, mb_job_kind kind, const int *tiles, int count)
{
    mb_buffers buffers = {
        .frames = &renderer->frame,
        .primitives = renderer->scene.primitives.items,
        .lamps = renderer->scene.lamps.items,
        .charts = renderer->light_map.charts.items,
        .raw_texels = renderer->light_map.raw_texels,
        .texels = renderer->light_map.texels,
        .list_starts = renderer->redraw.list_starts,
        .entries = renderer->redraw.entries.items,
        .demands = renderer->redraw.demands,
        .probes = renderer->probes,
        .glazes = renderer->redraw.glazes,
        .pixels = renderer->pixels,
    };
    renderer->run_job(&(mb_job){kind, buffers, renderer->bvh.items, tiles, count, renderer->image,
                                renderer->options.workers});
}

static bool settle_options(mb_render_options *options, mb_error *error)
{
    options->width = options->width ? options->width : MB_RENDER_DEFAULT_WIDTH;
    options->height = options->height ? options->height : MB_RENDER_DEFAULT_HEIGHT;
    options->spp = options->spp ? options->spp : MB_RENDER_DEFAULT_SPP;
    options->workers = options->workers ? options->workers : omp_get_max_threads();
    if (min(options->width, options->height) < 1 ||
        max(options->width, options->height) > MB_RENDER_MAX_SIDE)
        return mb_fail(error, MB_BAD_INPUT,
                       "a frame's sides must be from 1 to %d pixels, not %dx%d", MB_RENDER_MAX_SIDE,
                       options->width, options->height);
    if (options->spp < 1 || options->spp > MB_RENDER_MAX_SPP)
        return mb_fail(error, MB_BAD_INPUT, "samples a pixel must be from 1 to %d, not %d",
                       MB_RENDER_MAX_SPP, options->spp);
    if (options->workers < 1)
        return mb_fail(error, MB_BAD_INPUT, "workers must be at least 1, not %d", options->workers);
    return true;
}

static void light(mb_renderer *renderer)
{
    mb_light_frame(&renderer->frame, renderer->scene.lamps.items, renderer->scene.lamps.count);
}

static bool prepare_draft(mb_renderer *renderer, size_t pixel_count)
{
    renderer->probes = calloc(pixel_count, sizeof *renderer->probes);
    if (!renderer->probes || !mb_redraw_create(&renderer->redraw, &renderer->frame) ||
        !mb_light_map_create(&renderer->light_map, &renderer->scene, &renderer->frame) ||
        !mb_bvh_build(&renderer->bvh, &renderer->scene.primitives, FLAG_FIXED))
        return false;
    light(renderer);
    run(renderer, MB_JOB_LIGHT_MAP, NULL, renderer->light_map.charts.count);
    return true;
}

static bool prepare(mb_renderer *renderer, const mb_recording *recording, mb_error *error)
{
    mb_render_options *options = &renderer->options;
    if (!settle_options(options, error) ||
        !mb_scene_create(&renderer->scene, recording, options->workers, error))
        return false;
    renderer->run_job = MB_ISA_PICK(mb_run_job, mb_best_isa());
    mb_bounds machine = renderer->scene.machine;
    float aspect = (float)options->width / options->height;
    renderer->camera =
        options->camera ? *options->camera : mb_camera_plan(recording, machine, aspect);
    options->camera = &renderer->camera;
    renderer->frame = (Frame){.recess_back = machine.low.z,
                              .recess_front = mix(machine.low.z, machine.high.z, 0.62f) + 1e-3f,
                              .width = options->width,
                              .height = options->height,
                              .tiles_across = mb_tiles_over(options->width),
                              .samples = options->spp};
    size_t pixel_count = (size_t)options->width * options->height;
    renderer->pixels = calloc(pixel_count, sizeof *renderer->pixels);
    renderer->image = calloc(pixel_count, 3);
    return (renderer->pixels && renderer->image &&
            (options->quality != MB_QUALITY_DRAFT || prepare_draft(renderer, pixel_count))) ||
           mb_out_of_memory(error);
}

mb_renderer *mb_renderer_create(const mb_recording *recording, const mb_render_options *options,
                                mb_error *error)
{
    mb_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        (void)mb_out_of_memory(error);
        return NULL;
    }
    renderer->options = *options;
    if (prepare(renderer, recording, error))
        return renderer;
    mb_renderer_destroy(renderer);
    return NULL;
}

void mb_renderer_destroy(mb_renderer *renderer)
{
    if (!renderer)
        return;
    mb_scene_destroy(&renderer->scene);
    mb_light_map_destroy(&renderer->light_map);
    mb_redraw_destroy(&renderer->redraw);
    free(renderer->bvh.items);
    free(renderer->probes);
    free(renderer->pixels);
    free(renderer->image);
    free(renderer);
}

const mb_render_options *mb_renderer_options(const mb_renderer *renderer)
{
    return &renderer->options;
}

double mb_frame_cost(const mb_renderer *renderer, double film_time)
{
    mb_shot now = mb_camera_shot(&renderer->camera, film_time);
    mb_shot before =
        mb_camera_shot(&renderer->camera, film_time - 1.0 / renderer->camera.clock.fps);
    bool moved = length(now.target - before.target) > 0 || now.height != before.height ||
                 now.yaw != before.yaw || now.pitch != before.pitch;
    return moved && renderer->options.quality == MB_QUALITY_DRAFT ? MOVING_CAMERA_COST : 1;
}

static bool draw_draft(mb_renderer *renderer)
{
    if (!mb_shade_crowds(&renderer->scene.primitives) ||
        !mb_redraw_plan(&renderer->redraw, &renderer->frame, &renderer->scene.primitives))
        return false;
    run(renderer, MB_JOB_DRAFT, renderer->redraw.stale_tiles, renderer->redraw.stale_count);
    return true;
}

static bool draw_reference(mb_renderer *renderer, double film_time)
{
    if (!mb_bvh_build(&renderer->bvh, &renderer->scene.primitives, 0))
        return false;
    renderer->frame.seed = (uint)llround(film_time * renderer->camera.clock.fps);
    run(renderer, MB_JOB_REFERENCE, NULL, mb_tile_count(&renderer->frame));
    return true;
}

const uint8_t *mb_render_frame(mb_renderer *renderer, double film_time, mb_error *error)
{
    if (!isfinite(film_time)) {
        mb_set_error(error, MB_BAD_INPUT, "a frame's time must be a finite number of seconds");
        return NULL;
    }
    if (!mb_scene_expose(&renderer->scene, renderer->camera.clock, film_time, error))
        return NULL;
    mb_aim_frame(&renderer->frame, mb_camera_shot(&renderer->camera, film_time));
    light(renderer);
    bool drawn = renderer->options.quality == MB_QUALITY_DRAFT
                     ? draw_draft(renderer)
                     : draw_reference(renderer, film_time);
    return drawn || mb_out_of_memory(error) ? renderer->image : NULL;
}
