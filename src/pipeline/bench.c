#include "pipeline/bench.h"

#include <unistd.h>

#include "pipeline/bake.h"
#include "pipeline/staging.h"

enum {
    REFERENCE_SPP = 8,
    GPU_REFERENCE_SPP = 128,
};

// A quality is timed in runs at even steps through the film. Each follows an untimed frame, as
// every frame of a film but the first has one before it.
typedef struct {
    mb_quality quality;
    const char *name;
    int runs, frames;
} trial;

static const trial draft_trial = {MB_QUALITY_DRAFT, "draft", 24, 3};
// Each run holds one fresh start of reuse.
static const trial final_trial = {MB_QUALITY_FINAL, "final", 12, 30};

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

// Adds the seconds that some consecutive frames take.
static bool time_frames(mb_renderer *renderer, int first, int count, double *wall, mb_error *error)
{
    double start = now();
    for (int frame = first, last = first + count - 1; frame <= last; frame++) {
        double fps = MB_USUAL_CLOCK.fps, next = frame < last ? (frame + 1) / fps : NAN;
        if (!mb_render_frame_before(renderer, frame / fps, next, error))
            return false;
    }
    *wall += now() - start;
    return true;
}

static bool time_reference(const mb_recording *recording, mb_render_options look, int frames,
                           mb_trace_speed *speed, mb_error *error)
{
    look.quality = MB_QUALITY_REFERENCE;
    bool gpu = look.device.kind != MB_DEVICE_CPU;
    look.spp = gpu ? GPU_REFERENCE_SPP : REFERENCE_SPP;
    mb_renderer *renderer = mb_renderer_create(recording, &look, error);
    double wall = 0, untimed = 0;
    // A GPU compiles its shaders during its first frame.
    bool drawn = renderer && (!gpu || time_frames(renderer, frames / 2, 1, &untimed, error)) &&
                 time_frames(renderer, frames / 2, 1, &wall, error);
    speed->reference_s = wall;
    mb_renderer_destroy(renderer);
    speed->samples_per_s = (double)look.width * look.height * look.spp / wall;
    return drawn;
}

static bool time_trial(const mb_recording *recording, mb_render_options look, int frames,
                       trial plan, mb_progress progress, double *frames_per_s, mb_error *error)
{
    look.quality = plan.quality;
    mb_renderer *renderer = mb_renderer_create(recording, &look, error);
    double wall = 0, untimed = 0;
    // Some shaders are first needed when the camera rests, as it does at the end.
    bool drawn = renderer && (look.device.kind == MB_DEVICE_CPU ||
                              time_frames(renderer, frames - 2, 2, &untimed, error));
    for (int run = 0; drawn && run < plan.runs; run++) {
        mb_report_progress(progress, plan.name, (double)run / plan.runs);
        int first = (int)((run + 0.5) * (frames - plan.frames) / plan.runs);
        drawn = time_frames(renderer, first, 1, &untimed, error) &&
                time_frames(renderer, first + 1, plan.frames, &wall, error);
    }
    mb_renderer_destroy(renderer);
    *frames_per_s = plan.runs * plan.frames / wall;
    return drawn;
}

static bool time_bake(const mb_settings *settings, const char *out, mb_run run,
                      mb_bake_speed *speed, mb_error *error)
{
    mb_episode episode;
    mb_bake_result result = {0};
    double start = now();
    bool baked = mb_episode_check(settings, mb_machines, &episode, error) &&
                 mb_bake_into(&episode, out, NULL, run, &result, error);
    *speed = (mb_bake_speed){now() - start, result.duration, result.max_overlap};
    mb_bake_result_destroy(&result);
    mb_episode_destroy(&episode);
    return baked;
}

bool mb_bench_film(const mb_settings *settings, mb_render_options look, mb_run run,
                   mb_bake_speed *bake, mb_trace_speed *trace, mb_error *error)
{
    g_autofree char *place = g_strdup_printf("%s/marbles-bench-%d", g_get_tmp_dir(), getpid());
    g_autoptr(mb_staging) staging = mb_staging_for_folder(place, error);
    if (!staging || !time_bake(settings, staging->path, run, bake, error))
        return false;
    if (!trace)
        return true;
    int frames = mb_clock_frames(MB_USUAL_CLOCK, bake->duration);
    mb_recording *recording = mb_recording_open(staging->path, error);
    bool timed = recording && time_reference(recording, look, frames, trace, error) &&
                 time_trial(recording, look, frames, draft_trial, run.progress,
                            &trace->draft_frames_per_s, error) &&
                 (look.device.kind == MB_DEVICE_CPU ||
                  time_trial(recording, look, frames, final_trial, run.progress,
                             &trace->final_frames_per_s, error));
    mb_recording_close(recording);
    return timed;
}
