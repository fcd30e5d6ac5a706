#include "pipeline/soundtrack.h"
#include "cli/steps.h"

static bool run(cli_call *call, mb_error *error)
{
    bool up_to_date = false;
    if (!mb_soundtrack(call->argument, cli_run(call), &up_to_date, error))
        return false;
    g_autofree char *path = mb_soundtrack_path(call->argument);
    cli_tell_step(call, path, "", up_to_date);
    return true;
}

const cli_command cli_soundtrack = {
    .name = "soundtrack",
    .argument = "DIR",
    .summary = "Voice a baked episode's hits, rolling and motors as DIR/out/soundtrack.wav.",
    .example = "marbles soundtrack cat",
    .options = {cli_redo_options},
    .run = run,
};
