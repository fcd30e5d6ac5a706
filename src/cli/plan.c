#include "pipeline/plan.h"
#include "cli/steps.h"
#include "pipeline/files.h"

void cli_tell_design(cli_call *call, const mb_episode *episode, const mb_design *design)
{
    const mb_mosaic *target = &design->target;
    mb_clock clock = episode->film.direction.clock;
    double film = mb_clock_length(clock, design->odds.expected);
    double long_film = mb_clock_length(clock, design->odds.long_run);
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, episode->seed);
    cJSON_AddStringToObject(call->json, "machine", episode->machine->name);
    cJSON_AddNumberToObject(call->json, "lanes", target->lanes);
    cJSON_AddNumberToObject(call->json, "rows", target->rows);
    if (design->groups)
        cJSON_AddNumberToObject(call->json, "groups", design->groups);
    cJSON_AddNumberToObject(call->json, "colors", target->palette.count);
    cJSON_AddRawToObject(call->json, "seed", seed);
    cJSON_AddNumberToObject(call->json, "duration_s", design->odds.expected);
    cJSON_AddNumberToObject(call->json, "film_s", film);
    cJSON_AddNumberToObject(call->json, "long_film_s", long_film);
    g_string_append_printf(
        call->text,
        "%dx%d marbles in %d colour%s: a run of about %.0f s, in a film of about "
        "%.0f s and seldom over %.0f s\n",
        target->lanes, target->rows, target->palette.count, target->palette.count == 1 ? "" : "s",
        design->odds.expected, film, ceil(long_film));
    cli_tell_painted(call, episode->machine->painted);
}

static bool run(cli_call *call, mb_error *error)
{
    g_auto(mb_episode) episode = {0};
    g_auto(mb_design) design = {0};
    if (!mb_plan_episode(call->argument, cli_run(call), &episode, &design, error))
        return false;
    g_autofree char *target = g_build_filename(call->argument, MB_OUT_FOLDER, MB_TARGET_FILE, NULL);
    cli_tell_output(call, target, ", and " MB_PREVIEW_FILE " beside it");
    cli_tell_design(call, &episode, &design);
    return true;
}

const cli_command cli_plan = {
    .name = "plan",
    .argument = "DIR",
    .summary = "Show an episode's picture as marbles and foresee its length, without physics.",
    .example = "marbles plan cat",
    .run = run,
};
