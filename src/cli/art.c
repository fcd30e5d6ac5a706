#include "cli/art.h"

#include <inttypes.h>

#include "cli/steps.h"
#include "cli/values.h"
#include "derby/art/bake/bake.h"
#include "derby/art/bake/file.h"
#include "derby/art/bake/measure.h"
#include "derby/board/folder.h"
#include "derby/kernel/check.h"
#include "pipeline/staging.h"

enum {
    MEASURED_SEEDS = 2000, // by default, with six marbles; fewer with more
};

static char *modules, *bake, *seeds, *marbles, *output;

#define MODULES_OPTION \
    CLI_OPTION("modules", 0, &modules, "DIR", "Your own modules, besides the built-in ones")

const GOptionEntry cli_art_options[] = {
    MODULES_OPTION,
    CLI_OPTION("bake", 0, &bake, "FILE", "Use this bake (default: the modules' own)"),
    {0},
};

bool cli_with_art(cli_call *call, cli_art_job *job, mb_error *error)
{
    mb_library *library = mb_library_load(modules, error);
    mb_art *art = !library ? NULL
                  : bake   ? mb_art_read(library, bake, error)
                           : mb_art_load(library, modules, error);
    bool done = art && job(call, art, error);
    mb_art_destroy(art);
    mb_library_destroy(library);
    return done;
}

cJSON *cli_tell_segment(cli_call *call, cJSON *array, const mb_library *library, int index)
{
    const mb_segment *segment = &library->segments.items[index];
    const mb_module *module = &library->modules.items[segment->module];
    int number = index - module->first_segment + 1, line = library->props.items[segment->prop].line;
    g_string_append_printf(call->text, "%s:%d  segment %d  %.2f,%.2f to %.2f,%.2f", module->file,
                           line, number, segment->a.x, segment->a.y, segment->b.x, segment->b.y);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    cJSON_AddStringToObject(object, "module", module->name);
    cJSON_AddNumberToObject(object, "line", line);
    cJSON_AddNumberToObject(object, "segment", number);
    return object;
}

static bool read_seeds(guint64 *first, guint64 *last, mb_error *error)
{
    if (!seeds)
        return true;
    g_auto(GStrv) ends = g_strsplit(seeds, "-", 2);
    return (ends[0] && g_ascii_string_to_unsigned(ends[0], 10, 1, INT64_MAX / 2, first, NULL) &&
            g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, *first, INT64_MAX / 2, last,
                                       NULL)) ||
           mb_fail(error, MB_BAD_INPUT,
                   "--seeds cannot be '%s'; give the first and the last, as A-B, from 1 up", seeds);
}

static bool run_bake(cli_call *call, mb_error *error)
{
    mb_art_bake_options options = {.workers = call->run.workers, call->run.progress};
    mb_library *library = read_seeds(&options.first_seed, &options.last_seed, error)
                              ? mb_library_load(modules, error)
                              : NULL;
    g_autofree char *path = output ? g_strdup(output) : mb_bake_path(modules ? modules : ".");
    g_autoptr(mb_staging) staging = library ? mb_staging_for_file(path, error) : NULL;
    bool done = staging && mb_art_bake_file(library, &options, staging->path, error) &&
                mb_staging_commit_file(staging, staging->target, error);
    mb_library_destroy(library);
    if (done)
        cli_tell_output(call, path, "");
    return done;
}

static void tell_culprit(cli_call *call, cJSON *worst, const mb_art *art, const mb_culprit *culprit)
{
    double time = (double)culprit->step / MB_RACE_HZ;
    g_string_append(call->text, "  ");
    cJSON *object = cli_tell_segment(call, worst, art->library, culprit->segment);
    g_string_append_printf(
        call->text,
        "\n    %" PRId64 " frames; %.3f deep at %.2f,%.2f (seed %" PRIu64 ", %s, %.2f s)\n",
        culprit->overlaps.over_005, culprit->deepest, culprit->at.x, culprit->at.y,
        culprit->race.seed, mb_mode_names[culprit->race.mode], time);
    cJSON_AddNumberToObject(object, "over_005", culprit->overlaps.over_005);
    cJSON_AddNumberToObject(object, "over_014", culprit->overlaps.over_014);
    cJSON_AddNumberToObject(object, "deepest", culprit->deepest);
    cJSON_AddNumberToObject(object, "seed", culprit->race.seed);
    cJSON_AddStringToObject(object, "mode", mb_mode_names[culprit->race.mode]);
    cJSON_AddNumberToObject(object, "time_s", time);
}

static void tell_count(cli_call *call, const char *key, int64_t count, int64_t of)
{
    g_string_append_printf(call->text, "%-16s%" PRId64, key, count);
    g_string_append_printf(call->text, of ? " (%.6f%%)\n" : "\n", 100.0 * count / MAX(of, 1));
    cJSON_AddNumberToObject(call->json, key, count);
}

static void tell_share(cli_call *call, const char *key, double part, double whole)
{
    double share = whole > 0 ? part / whole : 0;
    g_string_append_printf(call->text, "%-16s%.3f\n", key, share);
    cJSON_AddNumberToObject(call->json, key, share);
}

static bool measure(cli_call *call, const mb_art *art, mb_error *error)
{
    mb_races races = {MB_RACE_DEFAULT_MARBLES, .first = MB_LAST_BAKE_SEED + 1};
    if (!cli_read_count("--marbles", marbles, MB_RACE_MAX_MARBLES, &races.marbles, error))
        return false;
    races.last = MB_LAST_BAKE_SEED + MEASURED_SEEDS * MB_RACE_DEFAULT_MARBLES / races.marbles;
    if (!read_seeds(&races.first, &races.last, error))
        return false;
    if (races.first <= MB_LAST_BAKE_SEED)
        return mb_fail(error, MB_BAD_INPUT, "seeds up to %d are the bake's; measure on higher ones",
                       MB_LAST_BAKE_SEED);
    mb_measure result;
    if (!mb_art_measure(art, races, call->run.workers, call->run.progress, &result, error))
        return false;
    mb_wall_lengths lengths = mb_measure_lengths(art);
    tell_count(call, "races", (int64_t)(races.last + 1 - races.first) * MB_MODE_COUNT, 0);
    tell_count(call, "marble_frames", result.overlaps.frames, 0);
    tell_count(call, "over_005", result.overlaps.over_005, result.overlaps.frames);
    tell_count(call, "over_014", result.overlaps.over_014, result.overlaps.frames);
    tell_share(call, "deep_share", lengths.deep, lengths.slabs);
    tell_share(call, "plate_share", lengths.plates, lengths.plates + lengths.slabs);
    cJSON *worst = cJSON_AddArrayToObject(call->json, "worst");
    g_string_append(call->text, result.culprits ? "worst\n" : "");
    for (int i = 0; i < result.culprits; i++)
        tell_culprit(call, worst, art, &result.worst[i]);
    return true;
}

static bool run_measure(cli_call *call, mb_error *error)
{
    return cli_with_art(call, measure, error);
}

static bool run_check(cli_call *call, mb_error *error)
{
    const char *path = call->argument ? call->argument : modules;
    mb_library *library = path ? mb_library_load_alone(path, error) : mb_library_builtin(error);
    if (!library)
        return false;
    cJSON *results = cJSON_AddObjectToObject(call->json, "modules");
    int count = library->modules.count, faulty = 0;
    for (int i = 0; i < count; i++) {
        mb_report_progress(call->run.progress, "checking", (double)i / count);
        const char *name = library->modules.items[i].name;
        bool sound = mb_check_module(library, i, error);
        faulty += !sound;
        g_string_append_printf(sound ? call->text : call->notes, sound ? "%s: ok\n" : "%s\n",
                               sound ? name : error->message);
        cJSON_AddStringToObject(results, name, sound ? "ok" : error->message);
    }
    mb_library_destroy(library);
    return !faulty ||
           mb_fail(error, MB_BAD_INPUT, "%d of %d modules failed the check", faulty, count);
}

static const cli_command bake_command = {
    .name = "art bake",
    .summary = "Learn from many races which side of each segment is solid, and how deep.\n"
               "Run it after any change to a module.",
    .example = "marbles art bake --modules mine",
    .options = {(const GOptionEntry[]){
        MODULES_OPTION,
        CLI_OPTION("seeds", 0, &seeds, "A-B", "Seeds to race, within 1-100000 (default: 1-20000)"),
        CLI_OPTION("output", 'o', &output, "FILE", "The bake (default: art.txt, with the modules)"),
        {0}}},
    .run = run_bake,
};

static const cli_command measure_command = {
    .name = "art measure",
    .summary = "Count the frames in which a marble is drawn inside a wall, on unseen seeds.",
    .example = "marbles art measure --seeds 100001-100100 --marbles 50 --json",
    .options = {(const GOptionEntry[]){
                    CLI_OPTION("seeds", 0, &seeds, "A-B",
                               "Seeds to race in each mode, from 100001 up"),
                    CLI_OPTION("marbles", 0, &marbles, "N", "Marbles in each race (default: 6)"),
                    {0}},
                cli_art_options},
    .run = run_measure,
};

static const cli_command check_command = {
    .name = "art check",
    .argument = "[FILE|DIR]",
    .summary = "Find mistakes in modules, and gaps that trap a marble.\n"
               "With no file or folder it checks the built-in modules.",
    .example = "marbles art check mine/slide.module",
    .options = {(const GOptionEntry[]){CLI_OPTION("modules", 0, &modules, "DIR", "The same as DIR"),
                                       {0}}},
    .run = run_check,
};

const cli_command cli_art = {
    .name = "art",
    .summary = "Check, bake, measure and look at the modules that races are stacked from.",
    .example = "marbles art sheet -o sheet --zoom 4",
    .subcommands =
        (const cli_command *const[]){&check_command, &bake_command, &measure_command,
                                     &cli_art_sheet, &cli_art_probe, &cli_art_diff, NULL},
};
