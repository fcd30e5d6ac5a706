#include "pipeline/bench.h"

#include "base/procedural.h"
#include "cli/steps.h"
#include "cli/values.h"
#include "physics/pile.h"

typedef enum {
    PILE,
    BAKE,
    TRACE,
    ALL,
} benchmark;

static const char *const names[] = {[PILE] = "pile", [BAKE] = "bake", [TRACE] = "trace", NULL};

static char *size;

static const GOptionEntry options[] = {
    CLI_OPTION("size", 0, &size, "WxH", "Frame size for trace (default: 1080x1920)"),
    {0},
};

// Starts a benchmark's results. With all of them, each has its own JSON object.
static cJSON *heading(cli_call *call, benchmark which)
{
    g_string_append_printf(call->text, "%s\n", names[which]);
    return call->argument ? call->json : cJSON_AddObjectToObject(call->json, names[which]);
}

static void figure(cli_call *call, cJSON *object, const char *key, double value)
{
    g_string_append_printf(call->text, value < 1000 ? "  %-20s%.4g\n" : "  %-20s%.0f\n", key,
                           value);
    cJSON_AddNumberToObject(object, key, value);
}

static bool run_pile(cli_call *call, mb_error *error)
{
    mb_pile_result pile;
    mb_pile scene = mb_pile_scene();
    if (!mb_bench_pile(&scene, call->run.workers, &pile, error))
        return false;
    cJSON *object = heading(call, PILE);
    figure(call, object, "wall_per_sim_s", pile.wall_per_sim_s);
    figure(call, object, "max_overlap", pile.max_overlap);
    return true;
}

static bool run_film(cli_call *call, benchmark which, int width, int height, mb_error *error)
{
    mb_bake_speed bake;
    mb_trace_speed trace;
    cli_settings.values[MB_KEY_PICTURE] = g_strdup(MB_SUNSET);
    if (!mb_bench_film(&cli_settings, width, height, call->run, &bake,
                       which == BAKE ? NULL : &trace, error))
        return false;
    if (which != TRACE) {
        cJSON *object = heading(call, BAKE);
        figure(call, object, "wall_s", bake.wall);
        figure(call, object, "duration_s", bake.duration);
        figure(call, object, "times_real_time", bake.duration / bake.wall);
        figure(call, object, "max_overlap", bake.max_overlap);
    }
    if (which != BAKE) {
        cJSON *object = heading(call, TRACE);
        figure(call, object, "samples_per_s", trace.samples_per_s);
        figure(call, object, "draft_frames_per_s", trace.draft_frames_per_s);
    }
    return true;
}

static bool run(cli_call *call, mb_error *error)
{
    int which = ALL, width = MB_RENDER_DEFAULT_WIDTH, height = MB_RENDER_DEFAULT_HEIGHT;
    if (!cli_read_choice("the benchmark", call->argument, names, &which, error) ||
        !cli_read_size("--size", size, MB_RENDER_MAX_SIDE, &width, &height, error) ||
        !cli_check_device(error))
        return false;
    if ((which == PILE || which == ALL) && !run_pile(call, error))
        return false;
    return which == PILE || run_film(call, which, width, height, error);
}

const cli_command cli_bench = {
    .name = "bench",
    .argument = "[pile|bake|trace]",
    .summary = "Measure the speed of the solver, a whole bake and the renderer.\n"
               "bake and trace use the sunset, on the machine that the options describe.",
    .example = "marbles bench pile --workers 2 --json",
    .options = {cli_machine_options, options, cli_device_options},
    .run = run,
};
