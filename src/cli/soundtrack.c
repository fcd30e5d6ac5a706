#include "pipeline/soundtrack.h"
#include "cli/steps.h"

static bool run(cli_call *call, mb_error *error)
{
    if (!mb_soundtrack(call->argument, call->run, error))
        return false;
    g_autofree char *path = mb_soundtrack_path(call->argument);
    cli_tell_output(call, path, "");
    return true;
}

const cli_command cli_soundtrack = {
    .name = "soundtrack",
    .argument = "DIR",
    .summary = "Voice a baked episode's hits, rolling and motors as DIR/out/soundtrack.wav.",
    .example = "marbles soundtrack cat",
    .run = run,
};
