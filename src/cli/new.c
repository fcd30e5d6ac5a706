#include "cli/steps.h"
#include "pipeline/plan.h"

static bool run(cli_call *call, mb_error *error)
{
    g_auto(mb_episode) episode = {0};
    g_auto(mb_design) design = {0};
    if (!mb_new_episode(&cli_settings, call->argument, cli_run(call), &episode, &design, error))
        return false;
    g_autofree char *path = g_build_filename(call->argument, MB_EPISODE_FILE, NULL);
    cli_tell_output(call, path, "");
    cli_tell_design(call, &episode, &design);
    return true;
}

const cli_command cli_new = {
    .name = "new",
    .argument = "DIR",
    .summary = "Start an episode: a folder with episode.ini and a copy of the picture.",
    .example = "marbles new cat --picture cat.jpg --max-length 60 --title \"Who is it?\"",
    .options = {cli_picture_options, cli_machine_options, cli_film_key_options},
    .run = run,
};
