#include "pipeline/bench.h"

#include <unistd.h>

#include "pipeline/bake.h"
#include "pipeline/staging.h"

enum {
    REFERENCE_SPP = 8,
    // Draft is timed in short runs at even steps through the film. Each follows an untimed frame,
    // as every frame of a film but the first has one before it.
    DRAFT_RUNS = 24,
    DRAFT_RUN_FRAMES = 3,
};

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

// Adds the seconds that some consecutive frames take.
static bool time_frames(mb_renderer *renderer, int first, int count, double *wall, mb_error *error)
{
    double start = now();
    for (int frame = first; frame < first + count; frame++)
        if (!mb_render_frame(renderer, (double)frame / MB_USUAL_CLOCK.fps, error))
            return false;
    *wall += now() - start;
    return true;
}

static bool time_reference(const mb_recording *recording, mb_render_options look, int frames,
                           mb_trace_speed *speed, mb_error *error)
{
    look.quality = MB_QUALITY_REFERENCE;
    look.spp = REFERENCE_SPP;
    mb_renderer *renderer = mb_renderer_create(recording, &look, error);
    double wall = 0;
    bool drawn = renderer && time_frames(renderer, frames / 2, 1, &wall, error);
    mb_renderer_destroy(renderer);
    speed->samples_per_s = (double)look.width * look.height * look.spp / wall;
    return drawn;
}

static bool time_draft(const mb_recording *recording, mb_render_options look, int frames,
                       mb_progress progress, mb_trace_speed *speed, mb_error *error)
{
    mb_renderer *renderer = mb_renderer_create(recording, &look, error);
    double wall = 0, untimed = 0;
    bool drawn = renderer != NULL;
    for (int run = 0; drawn && run < DRAFT_RUNS; run++) {
        mb_report_progress(progress, "draft", (double)run / DRAFT_RUNS);
        int first = (int)((run + 0.5) * (frames - DRAFT_RUN_FRAMES) / DRAFT_RUNS);
        drawn = time_frames(renderer, first, 1, &untimed, error) &&
                time_frames(renderer, first + 1, DRAFT_RUN_FRAMES, &wall, error);
    }
    mb_renderer_destroy(renderer);
    speed->draft_frames_per_s = DRAFT_RUNS * DRAFT_RUN_FRAMES / wall;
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

bool mb_bench_film(const mb_settings *settings, int width, int height, mb_run run,
                   mb_bake_speed *bake, mb_trace_speed *trace, mb_error *error)
{
    g_autofree char *place = g_strdup_printf("%s/marbles-bench-%d", g_get_tmp_dir(), getpid());
    g_autoptr(mb_staging) staging = mb_staging_for_folder(place, error);
    if (!staging || !time_bake(settings, staging->path, run, bake, error))
        return false;
    if (!trace)
        return true;
    mb_render_options look = {.width = width, .height = height, .workers = run.workers};
    int frames = mb_clock_frames(MB_USUAL_CLOCK, bake->duration);
    mb_recording *recording = mb_recording_open(staging->path, error);
    bool timed = recording && time_reference(recording, look, frames, trace, error) &&
                 time_draft(recording, look, frames, run.progress, trace, error);
    mb_recording_close(recording);
    return timed;
}
