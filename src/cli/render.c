#include <stdio.h>

#include "cli/steps.h"
#include "cli/values.h"
#include "pipeline/files.h"

static char *output, *frames_folder, *still, *from, *to, *quality, *spp, *size, *device, *shard;
static gboolean cover, sheet, force, denoise;

static const char *const qualities[] = {[MB_QUALITY_DRAFT] = "draft",
                                        [MB_QUALITY_FINAL] = "final",
                                        [MB_QUALITY_REFERENCE] = "reference",
                                        NULL};

const GOptionEntry cli_film_options[] = {
    CLI_OPTION("output", 'o', &output, "FILE", "The .mp4 to write, or the .png of one picture"),
    CLI_OPTION("frames", 0, &frames_folder, "DIR", "Write numbered PNGs instead of a video"),
    CLI_OPTION("from", 0, &from, "SECONDS", "Film time to start at (default: 0)"),
    CLI_OPTION("to", 0, &to, "SECONDS", "Film time to stop before (default: the end)"),
    CLI_OPTION("quality", 0, &quality, "draft|final|reference",
               "A quick look, the film, or plain path tracing (default: final)"),
    CLI_OPTION("spp", 0, &spp, "N", "Samples a pixel for reference quality (default: 64)"),
    {"denoise", 0, 0, G_OPTION_ARG_NONE, &denoise, "Filter the noise out of reference quality",
     NULL},
    CLI_OPTION("size", 0, &size, "WxH",
               "In pixels (default: the aspect, with a shorter side of 1080)"),
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace a file that marbles did not make", NULL},
    {0},
};

const GOptionEntry cli_picture_form_options[] = {
    CLI_OPTION("still", 0, &still, "SECONDS", "Write one PNG of this film time"),
    {"cover", 0, 0, G_OPTION_ARG_NONE, &cover, "Write one PNG of the result, with the title", NULL},
    {"sheet", 0, 0, G_OPTION_ARG_NONE, &sheet, "Write one PNG of frames from the whole film", NULL},
    {0},
};

static const GOptionEntry shard_options[] = {
    CLI_OPTION("shard", 0, &shard, "I/N", "Draw only the Ith of N shares, for `marbles join`"),
    {0},
};

const GOptionEntry cli_device_options[] = {
    CLI_OPTION("device", 0, &device, "auto|cpu|vulkan|vulkan-rayquery",
               "What to trace on (default: auto, the best GPU or else the CPU)"),
    {0},
};

bool cli_read_device(mb_render_options *look, mb_error *error)
{
    int kind = MB_DEVICE_AUTO;
    return cli_read_choice("--device", device, mb_device_kinds, &kind, error) &&
           mb_device_choose(&look->device, kind,
                            look->width ? look->width : MB_RENDER_DEFAULT_WIDTH,
                            look->height ? look->height : MB_RENDER_DEFAULT_HEIGHT, error);
}

void cli_tell_device(cli_call *call, cJSON *object, mb_device chosen)
{
    cJSON_AddStringToObject(object, "device", mb_device_kinds[chosen.kind]);
    cJSON_AddStringToObject(object, "device_name", mb_device_name(chosen));
    g_string_append_printf(call->text, "traced on %s", mb_device_name(chosen));
    if (chosen.kind != MB_DEVICE_CPU)
        g_string_append_printf(call->text, " with %s", mb_device_kinds[chosen.kind]);
    g_string_append_c(call->text, '\n');
}

static bool read_form(mb_film_options *options, mb_error *error)
{
    const char *picture = still ? "--still" : cover ? "--cover" : sheet ? "--sheet" : NULL;
    if ((still != NULL) + cover + sheet + (frames_folder != NULL) > 1)
        return mb_fail(error, MB_BAD_INPUT,
                       "use only one of --frames, --still, --cover and --sheet");
    if (frames_folder && output)
        return mb_fail(error, MB_BAD_INPUT, "--frames cannot go with -o; use one");
    if (picture && (from || to || shard))
        return mb_fail(error, MB_BAD_INPUT, "%s cannot go with %s; use one", picture,
                       shard ? "--shard" : "--from or --to");
    options->form = still           ? MB_FILM_STILL
                    : cover         ? MB_FILM_COVER
                    : sheet         ? MB_FILM_SHEET
                    : frames_folder ? MB_FILM_FRAMES
                                    : MB_FILM_VIDEO;
    options->path = frames_folder ? frames_folder : output;
    return (options->path && *options->path) || (shard && !frames_folder) ||
           (picture
                ? mb_fail(error, MB_BAD_INPUT, "name the output of %s with -o FILE.png", picture)
                : mb_fail(error, MB_BAD_INPUT,
                          "name the output with -o FILE.mp4, --frames DIR or --still SECONDS -o "
                          "FILE.png"));
}

static bool read_shard(mb_film_options *options, mb_error *error)
{
    if (!shard)
        return true;
    g_auto(GStrv) numbers = g_strsplit(shard, "/", 2);
    return (g_strv_length(numbers) == 2 &&
            cli_read_count("", numbers[1], MB_MAX_SHARDS, &options->shards, error) &&
            cli_read_count("", numbers[0], options->shards, &options->shard, error)) ||
           mb_fail(error, MB_BAD_INPUT,
                   "--shard cannot be '%s'; use I/N with I from 1 to N and N up to %d, such as 1/8",
                   shard, MB_MAX_SHARDS);
}

static bool read_look(mb_render_options *look, mb_error *error)
{
    int choice = MB_QUALITY_FINAL;
    if (!cli_read_choice("--quality", quality, qualities, &choice, error) ||
        !cli_read_count("--spp", spp, MB_RENDER_MAX_SPP, &look->spp, error) ||
        !cli_read_size("--size", size, MB_RENDER_MAX_SIDE, &look->width, &look->height, error))
        return false;
    if (size && cli_settings.values[MB_KEY_ASPECT])
        return mb_fail(error, MB_BAD_INPUT, "--size cannot go with --aspect; use one");
    look->quality = sheet ? MB_QUALITY_DRAFT : choice;
    look->denoise = denoise && look->quality == MB_QUALITY_REFERENCE;
    if (spp && look->quality != MB_QUALITY_REFERENCE)
        (void)fputs("marbles: --spp has no effect without --quality reference\n", stderr);
    return true;
}

bool cli_read_film_options(const cli_call *call, mb_film_options *options, mb_error *error)
{
    options->to = INFINITY;
    options->look.workers = call->run.workers;
    options->force = force;
    return read_form(options, error) && read_shard(options, error) &&
           cli_read_seconds("--still", still, &options->from, error) &&
           cli_read_seconds("--from", from, &options->from, error) &&
           cli_read_seconds("--to", to, &options->to, error) && read_look(&options->look, error) &&
           cli_read_device(&options->look, error);
}

void cli_tell_film(cli_call *call, const mb_film_options *options, const mb_film_result *result)
{
    int count = result->frames.count;
    const char *quality_name = qualities[options->look.quality];
    g_autoptr(GString) detail = g_string_new(NULL);
    g_string_printf(detail, ": %d frame%s at %dx%d, %s quality", count, count == 1 ? "" : "s",
                    result->width, result->height, quality_name);
    if (result->drawn < count && !options->join && !result->up_to_date)
        g_string_append_printf(detail, "; %d were up to date", count - result->drawn);
    if (options->shards)
        g_string_append(detail, "; `marbles join` finishes the film");
    g_autofree char *parts = g_build_filename(call->argument, MB_OUT_FOLDER, MB_PARTS_FOLDER, NULL);
    cli_tell_step(call, options->shards && !frames_folder ? parts : options->path, detail->str,
                  result->up_to_date);
    cJSON_AddNumberToObject(call->json, "first_frame", result->frames.first);
    cJSON_AddNumberToObject(call->json, "frames", count);
    cJSON_AddNumberToObject(call->json, "drawn", result->drawn);
    cJSON_AddNumberToObject(call->json, "fps", result->fps);
    cJSON_AddNumberToObject(call->json, "width", result->width);
    cJSON_AddNumberToObject(call->json, "height", result->height);
    cJSON_AddStringToObject(call->json, "quality", quality_name);
    if (result->drawn > 0 && !options->join)
        cli_tell_device(call, call->json, options->look.device);
}

static bool film(cli_call *call, bool join, mb_error *error)
{
    mb_film_options options = {.join = join};
    mb_film_result result;
    if (!cli_read_film_options(call, &options, error) ||
        !mb_film(call->argument, &cli_settings, &options, cli_run(call), &result, error))
        return false;
    cli_tell_film(call, &options, &result);
    cli_tell_painted(call, result.painted);
    return true;
}

static bool run_render(cli_call *call, mb_error *error)
{
    return film(call, false, error);
}

static bool run_join(cli_call *call, mb_error *error)
{
    return film(call, true, error);
}

const cli_command cli_render = {
    .name = "render",
    .argument = "DIR",
    .summary = "Draw a baked episode as a video with sound, as frames or as one picture.\n"
               "If it is stopped, the same command carries on from where it was.",
    .example = "marbles render cat -o cat.mp4 --size 540x960 --to 20",
    .options = {cli_film_options, cli_picture_form_options, shard_options, cli_film_key_options,
                cli_device_options, cli_redo_options},
    .run = run_render,
};

const cli_command cli_join = {
    .name = "join",
    .argument = "DIR",
    .summary = "Check the parts that `render --shard` drew, and join them into the film.\n"
               "Give it the same options as the shards.",
    .example = "marbles join cat -o cat.mp4",
    .options = {cli_film_options, cli_film_key_options, cli_device_options},
    .run = run_join,
};
