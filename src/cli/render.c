#include <stdio.h>

#include "cli/steps.h"
#include "cli/values.h"

static char *output, *frames_folder, *still, *from, *to, *quality, *spp, *size, *device;

static const char *const qualities[] = {
    [MB_QUALITY_DRAFT] = "draft", [MB_QUALITY_REFERENCE] = "reference", NULL};

const GOptionEntry cli_film_options[] = {
    CLI_OPTION("output", 'o', &output, "FILE", "The .mp4 to write, or the .png of --still"),
    CLI_OPTION("frames", 0, &frames_folder, "DIR", "Write numbered PNGs instead of a video"),
    CLI_OPTION("still", 0, &still, "SECONDS", "Write one PNG of this film time"),
    CLI_OPTION("from", 0, &from, "SECONDS", "Film time to start at (default: 0)"),
    CLI_OPTION("to", 0, &to, "SECONDS", "Film time to stop before (default: the end)"),
    CLI_OPTION("quality", 0, &quality, "draft|reference",
               "Fast and steady, or path traced (default: draft)"),
    CLI_OPTION("spp", 0, &spp, "N", "Samples a pixel for reference quality (default: 64)"),
    CLI_OPTION("size", 0, &size, "WxH", "In pixels (default: 1080x1920)"),
    {0},
};

const GOptionEntry cli_device_options[] = {
    CLI_OPTION("device", 0, &device, "auto|cpu", "What to trace on (default: auto, the CPU)"),
    {0},
};

bool cli_check_device(mb_error *error)
{
    int choice;
    return cli_read_choice("--device", device, (const char *[]){"auto", "cpu", NULL}, &choice,
                           error);
}

static bool read_form(mb_film_options *options, mb_error *error)
{
    if (frames_folder && (output || still))
        return mb_fail(error, MB_BAD_INPUT, "--frames cannot go with -o or --still; use one");
    if (still && (from || to))
        return mb_fail(error, MB_BAD_INPUT, "--still cannot go with --from or --to; use one");
    options->form = still ? MB_FILM_STILL : frames_folder ? MB_FILM_FRAMES : MB_FILM_VIDEO;
    options->path = frames_folder ? frames_folder : output;
    return (options->path && *options->path) ||
           mb_fail(error, MB_BAD_INPUT,
                   "name the output with -o FILE.mp4, --frames DIR or --still SECONDS -o FILE.png");
}

static bool read_look(mb_render_options *look, mb_error *error)
{
    int choice = MB_QUALITY_DRAFT;
    if (!cli_read_choice("--quality", quality, qualities, &choice, error) ||
        !cli_read_count("--spp", spp, MB_RENDER_MAX_SPP, &look->spp, error) ||
        !cli_read_size("--size", size, MB_RENDER_MAX_SIDE, &look->width, &look->height, error))
        return false;
    look->quality = choice;
    if (spp && look->quality == MB_QUALITY_DRAFT)
        (void)fputs("marbles: --spp has no effect without --quality reference\n", stderr);
    return true;
}

bool cli_read_film_options(mb_film_options *options, mb_error *error)
{
    *options = (mb_film_options){
        .to = INFINITY,
        .look = {.width = MB_RENDER_DEFAULT_WIDTH, .height = MB_RENDER_DEFAULT_HEIGHT},
    };
    return read_form(options, error) && cli_read_seconds("--still", still, &options->from, error) &&
           cli_read_seconds("--from", from, &options->from, error) &&
           cli_read_seconds("--to", to, &options->to, error) && cli_check_device(error) &&
           read_look(&options->look, error);
}

void cli_tell_film(cli_call *call, const mb_film_options *options, mb_frame_range frames)
{
    const mb_render_options *look = &options->look;
    g_autofree char *detail = g_strdup_printf(": %d frame%s at %dx%d, %s quality", frames.count,
                                              frames.count == 1 ? "" : "s", look->width,
                                              look->height, qualities[look->quality]);
    cli_tell_output(call, options->path, detail);
    cJSON_AddNumberToObject(call->json, "first_frame", frames.first);
    cJSON_AddNumberToObject(call->json, "frames", frames.count);
    cJSON_AddNumberToObject(call->json, "width", look->width);
    cJSON_AddNumberToObject(call->json, "height", look->height);
    cJSON_AddStringToObject(call->json, "quality", qualities[look->quality]);
}

static bool run(cli_call *call, mb_error *error)
{
    mb_film_options options;
    mb_frame_range frames;
    bool painted = false;
    if (!cli_read_film_options(&options, error) ||
        !mb_film(call->argument, &options, call->run, &frames, &painted, error))
        return false;
    cli_tell_film(call, &options, frames);
    cli_tell_painted(call, painted);
    return true;
}

const cli_command cli_render = {
    .name = "render",
    .argument = "DIR",
    .summary = "Draw a baked episode as a video with sound, as frames or as a still.",
    .example = "marbles render cat -o cat.mp4 --size 540x960 --to 20",
    .options = {cli_film_options, cli_device_options},
    .run = run,
};
