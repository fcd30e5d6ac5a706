#include <inttypes.h>

#include "cli/steps.h"
#include "pipeline/inputs.h"

#define SETTING(name, key, value, help) CLI_OPTION(name, 0, &cli_settings.values[key], value, help)

mb_settings cli_settings;

static const GOptionEntry picture_options[] = {
    SETTING("picture", MB_KEY_PICTURE, "FILE", "A picture file, or procedural:sunset"),
    {0},
};

const GOptionEntry cli_machine_options[] = {
    SETTING("machine", MB_KEY_MACHINE, "NAME",
            "sorter (default), or cascade, whose picture is painted, not sorted"),
    SETTING("lanes", MB_KEY_LANES, "N", "Marbles across the picture (default: 30; cascade: 72)"),
    SETTING("rows", MB_KEY_ROWS, "N", "Marbles down the picture (default: 30; cascade: 96)"),
    SETTING("groups", MB_KEY_GROUPS, "N",
            "A sorter's feeders, each with its own lanes (default: by lanes)"),
    SETTING("colors", MB_KEY_COLORS, "N", "Most colours to use (default: 20)"),
    SETTING("seed", MB_KEY_SEED, "N", "Picks the shuffle (default: 1)"),
    {0},
};

static void tell_episode(cli_call *call, const mb_episode *episode)
{
    g_autofree char *path = g_build_filename(call->argument, MB_EPISODE_FILE, NULL);
    g_autofree char *seed = g_strdup_printf("%" PRIu64, episode->seed);
    cli_tell_output(call, path, "");
    cJSON_AddStringToObject(call->json, "machine", episode->machine->name);
    cli_tell_painted(call, episode->machine->painted);
    cJSON_AddNumberToObject(call->json, "lanes", episode->lanes);
    cJSON_AddNumberToObject(call->json, "rows", episode->rows);
    if (episode->groups)
        cJSON_AddNumberToObject(call->json, "groups", episode->groups);
    cJSON_AddNumberToObject(call->json, "colors", episode->colors);
    cJSON_AddRawToObject(call->json, "seed", seed);
}

static bool run(cli_call *call, mb_error *error)
{
    mb_episode episode;
    bool made = mb_new_episode(&cli_settings, call->argument, call->run, &episode, error);
    if (made)
        tell_episode(call, &episode);
    mb_episode_destroy(&episode);
    return made;
}

const cli_command cli_new = {
    .name = "new",
    .argument = "DIR",
    .summary = "Start an episode: a folder with episode.ini and a copy of the picture.",
    .example = "marbles new cat --picture cat.jpg --lanes 20 --rows 24",
    .options = {picture_options, cli_machine_options},
    .run = run,
};
