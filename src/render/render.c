#include "render/render.h"

#include <omp.h>

#include "render/canvas.h"
#include "render/effort.h"
#include "render/kernel/maths.h"
#include "render/lighting.h"
#include "render/looks.h"
#include "render/tile.h"

// A frame is sampled whole when the camera has moved.
#define MOVING_CAMERA_COST 2
// A draft frame with fewer pixels than this is quicker to draw whole than to catch up to.
#define LEAST_REUSED_DRAFT 200000

static const struct {
    int bounce, filtering;
    int restarts; // in a second; 0 if nothing is reused
} qualities[] = {
    [MB_QUALITY_DRAFT] = {BOUNCE_GUESSED, FILTERING_POLISH, 3},
    [MB_QUALITY_FINAL] = {BOUNCE_CACHED, FILTERING_LIGHT, 1},
    [MB_QUALITY_REFERENCE] = {BOUNCE_TRACED, FILTERING_NONE, 0},
};

struct mb_renderer {
    mb_render_options options;
    mb_scene scene;
    mb_camera camera;
    mb_canvas canvas;
    int period;   // frames from one fresh start of reuse to the next
    double drawn; // the number of the frame on the canvas, or -1 if none can follow from it
    mb_shot shot; // on the canvas
    bool watched; // whether mb_render_shot may update that
    int rounds;   // of samples in it
    double begun; // the film time of a frame that a GPU has gone on to, or NAN
};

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
    if (options->window_count > 0 && options->quality != MB_QUALITY_REFERENCE)
        return mb_fail(error, MB_BAD_INPUT, "only reference quality can draw windows of a frame");
    return true;
}

static Frame first_frame(const mb_render_options *options, mb_bounds machine)
{
    Frame frame = mb_blank_frame(options->width, options->height);
    frame.studio = mb_light_studio(machine);
    frame.bounce = qualities[options->quality].bounce;
    frame.filtering = options->denoise ? FILTERING_LIGHT : qualities[options->quality].filtering;
    return frame;
}

static int restart_period(const mb_render_options *options)
{
    int restarts = qualities[options->quality].restarts, fps = options->camera->clock.fps;
    bool small = options->quality == MB_QUALITY_DRAFT &&
                 options->width * options->height < LEAST_REUSED_DRAFT;
    return restarts == 0 || small || fps % restarts != 0 ? 1 : fps / restarts;
}

static bool prepare(mb_renderer *renderer, const mb_recording *recording, mb_error *error)
{
    mb_render_options *options = &renderer->options;
    if (!settle_options(options, error) ||
        !mb_scene_create(&renderer->scene, recording, options->workers, error))
        return false;
    mb_bounds machine = renderer->scene.machine;
    float aspect = (float)options->width / options->height;
    renderer->camera =
        options->camera ? *options->camera : mb_camera_plan(recording, machine, aspect);
    options->camera = &renderer->camera;
    renderer->period = restart_period(options);
    renderer->drawn = -1;
    renderer->begun = NAN;
    return mb_canvas_create(&renderer->canvas, &renderer->scene, first_frame(options, machine),
                            options->device) ||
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
    mb_canvas_destroy(&renderer->canvas);
    mb_scene_destroy(&renderer->scene);
    free(renderer);
}

const mb_render_options *mb_renderer_options(const mb_renderer *renderer)
{
    return &renderer->options;
}

static bool camera_moved(const mb_camera *camera, double frame)
{
    mb_shot now = mb_camera_shot(camera, frame / camera->clock.fps);
    mb_shot before = mb_camera_shot(camera, (frame - 1) / camera->clock.fps);
    return length(now.target - before.target) > 0 || now.height != before.height ||
           now.yaw != before.yaw || now.pitch != before.pitch;
}

double mb_frame_cost(const mb_renderer *renderer, double film_time)
{
    double frame = round(film_time * renderer->camera.clock.fps);
    return renderer->period > 1 && camera_moved(&renderer->camera, frame) ? MOVING_CAMERA_COST : 1;
}

// Brings the scene, the camera and the light to a time.
static bool go_to(mb_renderer *renderer, double film_time, mb_shot shot, bool afresh,
                  mb_error *error)
{
    if (!mb_scene_expose(&renderer->scene, renderer->camera.clock, film_time, error))
        return false;
    Frame *frame = &renderer->canvas.frame;
    // The other qualities keep their samples in place, so that what rests does not flicker.
    if (renderer->options.quality == MB_QUALITY_REFERENCE)
        frame->seed = (uint)fmod(fabs(film_time) * 1000, 1e9) * 0x85ebca6bU + 1;
    frame->kept = 0;
    renderer->shot = shot;
    renderer->watched = false;
    renderer->rounds = 1;
    mb_aim_frame(frame, shot);
    float radius = renderer->scene.marble_radius;
    float aperture = renderer->options.quality == MB_QUALITY_DRAFT ? 0 : MB_APERTURE * radius;
    frame->lens = vec4(aperture, length(shot.target - frame->eye.xyz), radius, 0);
    frame->effort = mb_effort_for(&renderer->options, radius / (frame->lens.y * frame->forward.w));
    return mb_canvas_light(&renderer->canvas, afresh) || mb_out_of_memory(error);
}

static bool draw_alone(mb_renderer *renderer, double film_time, mb_error *error)
{
    const mb_render_options *options = &renderer->options;
    mb_canvas *canvas = &renderer->canvas;
    if (!go_to(renderer, film_time, mb_camera_shot(&renderer->camera, film_time), true, error))
        return false;
    bool drawn = options->window_count > 0
                     ? mb_canvas_draw_windows(canvas, options->windows, options->window_count)
                     : mb_canvas_draw(canvas, false);
    return drawn || mb_out_of_memory(error);
}

// The last frame up to this one at which reuse starts afresh. The flash's end is one too.
static double restart_before(const mb_renderer *renderer, double frame)
{
    mb_clock clock = renderer->camera.clock;
    double restart = frame - fmod(frame, renderer->period);
    while (restart / clock.fps < clock.flash && frame / clock.fps >= clock.flash)
        restart++;
    return restart;
}

// Goes through every frame from the last restart, or from the one on the canvas if that is later.
static bool catch_up(mb_renderer *renderer, double frame, double drawn, mb_error *error)
{
    double restart = restart_before(renderer, frame);
    // Samples from before the camera's last move would only be replaced.
    double whole = frame;
    while (whole > restart && !camera_moved(&renderer->camera, whole))
        whole--;
    double first = drawn >= restart && drawn <= frame ? drawn + 1 : restart;
    for (int i = 0; i <= frame - first; i++) {
        double next = first + i, time = next / renderer->camera.clock.fps;
        if (!go_to(renderer, time, mb_camera_shot(&renderer->camera, time), next == restart, error))
            return false;
        bool watch = !camera_moved(&renderer->camera, next + 1);
        if ((next == whole && !mb_canvas_draw(&renderer->canvas, watch)) ||
            (next > whole && !mb_canvas_update(&renderer->canvas)))
            return mb_out_of_memory(error);
    }
    renderer->drawn = frame;
    return true;
}

// A GPU may still be working on the frame afterward.
static bool begin_frame(mb_renderer *renderer, double film_time, mb_error *error)
{
    if (!isfinite(film_time))
        return mb_fail(error, MB_BAD_INPUT, "a frame's time must be a finite number of seconds");
    double exact = film_time * renderer->camera.clock.fps, frame = round(exact);
    double drawn = renderer->drawn;
    renderer->drawn = -1;
    bool reusing = renderer->period > 1 && fabs(exact - frame) < 1e-3 && frame >= 0 && frame < 1e9;
    if (!(reusing ? catch_up(renderer, frame, drawn, error)
                  : draw_alone(renderer, film_time, error)))
        return false;
    mb_canvas_develop(&renderer->canvas);
    return true;
}

const uint8_t *mb_render_frame_before(mb_renderer *renderer, double film_time, double next_time,
                                      mb_error *error)
{
    bool begun = renderer->begun == film_time, ahead = renderer->canvas.gpu && !isnan(next_time);
    renderer->begun = NAN;
    if ((!begun && !begin_frame(renderer, film_time, error)) ||
        (ahead && !begin_frame(renderer, next_time, error)))
        return NULL;
    renderer->begun = ahead ? next_time : NAN;
    return mb_canvas_image(&renderer->canvas, !ahead, error);
}

const uint8_t *mb_render_frame(mb_renderer *renderer, double film_time, mb_error *error)
{
    return mb_render_frame_before(renderer, film_time, NAN, error);
}

static const uint8_t *develop(mb_renderer *renderer, bool sampled, mb_error *error)
{
    if (!sampled) {
        (void)mb_out_of_memory(error);
        return NULL;
    }
    mb_canvas_develop(&renderer->canvas);
    return mb_canvas_image(&renderer->canvas, true, error);
}

const uint8_t *mb_render_shot(mb_renderer *renderer, double film_time, mb_shot shot, bool reuse,
                              mb_error *error)
{
    mb_canvas *canvas = &renderer->canvas;
    bool watch = reuse && renderer->options.quality != MB_QUALITY_REFERENCE;
    bool update = watch && renderer->watched && mb_same_shot(shot, renderer->shot);
    renderer->drawn = -1;
    renderer->begun = NAN;
    if (!go_to(renderer, film_time, shot, !update, error))
        return NULL;
    bool sampled = update ? mb_canvas_update(canvas) : mb_canvas_draw(canvas, watch);
    renderer->watched = sampled && watch;
    return develop(renderer, sampled, error);
}

const uint8_t *mb_render_more(mb_renderer *renderer, mb_error *error)
{
    if (renderer->options.quality != MB_QUALITY_REFERENCE || renderer->rounds == 0) {
        mb_set_error(error, MB_BAD_INPUT, "only a picture in reference quality takes more samples");
        return NULL;
    }
    Frame *frame = &renderer->canvas.frame;
    frame->kept = 1 - 1.0f / ++renderer->rounds;
    frame->seed += 0x6a09e667U;
    return develop(renderer, mb_canvas_draw(&renderer->canvas, false), error);
}
