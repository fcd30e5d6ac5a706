#include "cli/art.h"

#include "cli/steps.h"
#include "derby/art/bake/file.h"
#include "derby/kernel/check.h"

static char *bake, *seeds, *output;

const GOptionEntry cli_bake_file_options[] = {
    CLI_OPTION("bake", 0, &bake, "FILE", "Use this bake (default: the modules' own)"),
    {0},
};

bool cli_with_art(cli_call *call, cli_art_job *job, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    mb_art *art = !library ? NULL
                  : bake   ? mb_art_read(library, bake, error)
                           : mb_art_load(library, cli_modules, error);
    bool done = art && job(call, art, error);
    mb_art_destroy(art);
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

bool cli_read_seeds(const char *text, mb_races *races, mb_error *error)
{
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    return (ends[0] &&
            g_ascii_string_to_unsigned(ends[0], 10, 1, INT64_MAX / 2, &races->first, NULL) &&
            g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, races->first, INT64_MAX / 2,
                                       &races->last, NULL)) ||
           mb_fail(error, MB_BAD_INPUT,
                   "--seeds cannot be '%s'; give the first and the last, as A-B, from 1 up", text);
}

static bool run_bake(cli_call *call, mb_error *error)
{
    mb_races races = {0};
    if (!cli_read_seeds(seeds, &races, error))
        return false;
    mb_art_bake_options options = {races.first, races.last, call->run.workers, call->run.progress};
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    g_autofree char *path =
        output ? g_strdup(output) : mb_bake_path(cli_modules ? cli_modules : ".");
    if (!library || !cli_check_output(path, MB_BAKE_SIGN, error))
        return false;
    g_autofree char *text = mb_art_bake(library, &options, error);
    if (!cli_write_text(path, text, error))
        return false;
    cli_tell_output(call, path, "");
    return true;
}

static bool run_check(cli_call *call, mb_error *error)
{
    const char *path = call->argument ? call->argument : cli_modules;
    g_autoptr(mb_library) library =
        path ? mb_library_load_alone(path, error) : mb_library_builtin(error);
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
    return !faulty ||
           mb_fail(error, MB_BAD_INPUT, "%d of %d modules failed the check", faulty, count);
}

static const cli_command bake_command = {
    .name = "art bake",
    .summary = "Learn from many races which side of each segment is solid, and how deep.\n"
               "Run it after any change to a module.",
    .example = "marbles art bake --modules mine",
    .options = {(const GOptionEntry[]){
                    CLI_OPTION("seeds", 0, &seeds, "A-B",
                               "Seeds to race, within 1-100000 (default: 1-20000)"),
                    CLI_OPTION("output", 'o', &output, "FILE",
                               "The bake (default: art.txt, with the modules)"),
                    {0}},
                cli_force_options, cli_modules_options},
    .run = run_bake,
};

static const cli_command check_command = {
    .name = "art check",
    .argument = "[FILE|DIR]",
    .summary = "Find mistakes in modules, and gaps that trap a marble.\n"
               "With no file or folder it checks the built-in modules.",
    .example = "marbles art check mine/slide.module",
    .options = {(const GOptionEntry[]){
        CLI_OPTION("modules", 0, &cli_modules, "DIR", "The same as DIR"), {0}}},
    .run = run_check,
};

const cli_command cli_art = {
    .name = "art",
    .summary = "Check, bake, measure and look at the modules that races are stacked from.",
    .example = "marbles art sheet -o sheet --zoom 4",
    .subcommands =
        (const cli_command *const[]){&check_command, &bake_command, &cli_art_measure,
                                     &cli_art_sheet, &cli_art_probe, &cli_art_diff, NULL},
};
