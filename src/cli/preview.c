#include "preview/preview.h"

#include <stdio.h>

#include "cli/steps.h"
#include "cli/values.h"

static char *from, *play;

static const GOptionEntry options[] = {
    CLI_OPTION("from", 0, &from, "SECONDS", "Film time to open at (default: 0)"),
    CLI_OPTION("play", 0, &play, "SECONDS", "Play for so long, close, and print the frame rate"),
    {0},
};

// At once, because the window stays open. With --json, standard output is kept for the result.
static void tell_key(void *context, const char *line)
{
    const cli_call *call = context;
    (void)fprintf(call->wants_json ? stderr : stdout, "%s\n", line);
    (void)fflush(stdout);
}

static void tell_rate(cli_call *call, mb_preview_result result)
{
    double rate = result.frames > 0 ? result.frames / result.seconds : 0;
    cJSON_AddNumberToObject(call->json, "played_s", result.seconds);
    cJSON_AddNumberToObject(call->json, "frames", result.frames);
    cJSON_AddNumberToObject(call->json, "frames_per_s", rate);
    cJSON_AddNumberToObject(call->json, "width", result.width);
    cJSON_AddNumberToObject(call->json, "height", result.height);
    if (play)
        g_string_append_printf(call->text,
                               "showed %d frames in %.1f s: %.1f a second, at about %dx%d\n",
                               result.frames, result.seconds, rate, result.width, result.height);
}

static bool run(cli_call *call, mb_error *error)
{
    mb_preview_options preview = {
        .look.workers = call->run.workers, .tell_key = tell_key, .context = call};
    if (!cli_read_seconds("--from", from, &preview.from, error) ||
        !cli_read_seconds("--play", play, &preview.play, error) ||
        !cli_read_device(&preview.look, error))
        return false;
    if (play && preview.play == 0)
        return mb_fail(error, MB_BAD_INPUT, "--play cannot be '%s'; use more than 0 seconds", play);
    mb_preview_result result;
    if (!mb_preview(call->argument, &cli_settings, &preview, cli_run(call), &result, error))
        return false;
    tell_rate(call, result);
    cli_tell_device(call, call->json, preview.look.device);
    return true;
}

const cli_command cli_preview = {
    .name = "preview",
    .argument = "DIR",
    .summary = "Play a baked episode in a window, with the film's framing, titles and sound.\n"
               "It follows episode.ini as you edit it. The window lists its keys.",
    .example = "marbles preview cat",
    .options = {options, cli_film_key_options, cli_device_options},
    .run = run,
};
