#include "pipeline/bench.h"

#include "base/procedural.h"
#include "bench/chipmunk.h"
#include "bench/pile.h"
#include "cli/derby.h"
#include "cli/steps.h"
#include "cli/values.h"

typedef enum {
    PILE,
    HEAP,
    BAKE,
    TRACE,
    RACE,
    ALL,
} benchmark;

static const char *const names[] = {
    [PILE] = "pile", [HEAP] = "heap", [BAKE] = "bake", [TRACE] = "trace", [RACE] = "race", NULL};

static char *marbles, *size;

static const GOptionEntry options[] = {
    CLI_OPTION("marbles", 0, &marbles, "N", "Marbles in heap, 5000 to 500000 (default: 50000)"),
    CLI_OPTION("size", 0, &size, "WxH", "Frame size for trace (default: 1080x1920)"),
    {0},
};

// Starts a benchmark's results. With several, each has its own JSON object.
static cJSON *heading(cli_call *call, benchmark which)
{
    g_string_append_printf(call->text, "%s\n", names[which]);
    return call->argument ? call->json : cJSON_AddObjectToObject(call->json, names[which]);
}

void cli_tell_figure(cli_call *call, cJSON *object, const char *key, double value)
{
    g_string_append_printf(call->text, value < 1000 ? "  %-20s%.4g\n" : "  %-20s%.0f\n", key,
                           value);
    cJSON_AddNumberToObject(object, key, value);
}

static bool run_solver(cli_call *call, benchmark which, mb_pile scene, mb_error *error)
{
    mb_pile_result result;
    if (!mb_bench_pile(&scene, call->run.workers, &result, error))
        return false;
    cJSON *object = heading(call, which);
    cli_tell_figure(call, object, "wall_per_sim_s", result.wall_per_sim_s);
    cli_tell_figure(call, object, "max_overlap", result.max_overlap);
    if (which == HEAP)
        cli_tell_figure(call, object, "bytes_per_marble", result.bytes_per_marble);
    return true;
}

static bool run_heap(cli_call *call, mb_error *error)
{
    guint64 count = MB_HEAP_MARBLES;
    if (marbles && !g_ascii_string_to_unsigned(marbles, 10, MB_HEAP_MIN_MARBLES,
                                               MB_HEAP_MAX_MARBLES, &count, NULL))
        return mb_fail(error, MB_BAD_INPUT,
                       "--marbles cannot be '%s'; use a whole number from %d to %d", marbles,
                       MB_HEAP_MIN_MARBLES, MB_HEAP_MAX_MARBLES);
    return run_solver(call, HEAP, mb_heap_scene((int)count), error);
}

static bool run_film(cli_call *call, benchmark which, mb_render_options look, mb_error *error)
{
    mb_bake_speed bake;
    mb_trace_speed trace;
    cli_settings.values[MB_KEY_PICTURE] = g_strdup(MB_SUNSET);
    if (!mb_bench_film(&cli_settings, look, call->run, &bake, which == BAKE ? NULL : &trace, error))
        return false;
    if (which != TRACE) {
        cJSON *object = heading(call, BAKE);
        cli_tell_figure(call, object, "wall_s", bake.wall);
        cli_tell_figure(call, object, "duration_s", bake.duration);
        cli_tell_figure(call, object, "times_real_time", bake.duration / bake.wall);
        cli_tell_figure(call, object, "max_overlap", bake.max_overlap);
    }
    if (which != BAKE) {
        cJSON *object = heading(call, TRACE);
        cli_tell_figure(call, object, "samples_per_s", trace.samples_per_s);
        cli_tell_figure(call, object, "draft_frames_per_s", trace.draft_frames_per_s);
        if (look.device.kind != MB_DEVICE_CPU) {
            cli_tell_figure(call, object, "final_frames_per_s", trace.final_frames_per_s);
            cli_tell_figure(call, object, "reference_frame_s", trace.reference_s);
        }
        cli_tell_device(call, object, look.device);
    }
    return true;
}

static bool run_race(cli_call *call, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_builtin(error);
    mb_race_speed speed;
    if (!library || !mb_bench_races(library, mb_chipmunk_race, &speed, error))
        return false;
    cJSON *object = heading(call, RACE);
    cli_tell_figure(call, object, "races_per_s", speed.together.races_per_s);
    cli_tell_figure(call, object, "single_races_per_s", speed.alone.races_per_s);
    cli_tell_figure(call, object, "steps_per_race", speed.together.steps_per_race);
    if (speed.peer.races_per_s > 0) {
        cli_tell_figure(call, object, "peer_races_per_s", speed.peer.races_per_s);
        cli_tell_figure(call, object, "peer_steps_per_race", speed.peer.steps_per_race);
        cli_tell_figure(call, object, "times_peer",
                        speed.together.races_per_s / speed.peer.races_per_s);
    }
    return true;
}

static bool run(cli_call *call, mb_error *error)
{
    int which = ALL;
    mb_render_options look = {.width = MB_RENDER_DEFAULT_WIDTH,
                              .height = MB_RENDER_DEFAULT_HEIGHT,
                              .workers = call->run.workers};
    if (!cli_read_choice("the benchmark", call->argument, names, &which, error) ||
        !cli_read_size("--size", size, MB_RENDER_MAX_SIDE, &look.width, &look.height, error) ||
        !cli_read_device(&look, error))
        return false;
    if (which == HEAP)
        return run_heap(call, error);
    if (marbles)
        return mb_fail(error, MB_BAD_INPUT, "--marbles is only for marbles bench heap");
    if ((which == PILE || which == ALL) && !run_solver(call, PILE, mb_pile_scene(), error))
        return false;
    if ((which == RACE || which == ALL) && !run_race(call, error))
        return false;
    return which == PILE || which == RACE || run_film(call, which, look, error);
}

const cli_command cli_bench = {
    .name = "bench",
    .argument = "[pile|heap|bake|trace|race]",
    .summary = "Measure the speed of the solver, a whole bake, the renderer and races.\n"
               "With no name it runs all but heap.\n"
               "bake and trace use the sunset, on the machine that the options describe.",
    .example = "marbles bench pile --workers 2 --json",
    .options = {cli_machine_options, options, cli_device_options},
    .run = run,
};
