#include "pipeline/export.h"
#include "cli/steps.h"
#include "cli/values.h"

static char *output, *from, *to;
static gboolean force;

static const GOptionEntry options[] = {
    CLI_OPTION("output", 'o', &output, "FILE",
               "FILE.glb for the animated scene, FILE.csv for positions"),
    CLI_OPTION("from", 0, &from, "SECONDS", "First simulation time (default: 0)"),
    CLI_OPTION("to", 0, &to, "SECONDS", "Last simulation time (default: the end)"),
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace a file that marbles did not make", NULL},
    {0},
};

static bool run(cli_call *call, mb_error *error)
{
    bool painted = false;
    if (!output)
        return mb_fail(error, MB_BAD_INPUT, "name the output with -o FILE.glb or -o FILE.csv");
    mb_export_options export = {
        .path = output, .to = INFINITY, .force = force, .progress = call->run.progress};
    if (!cli_read_seconds("--from", from, &export.from, error) ||
        !cli_read_seconds("--to", to, &export.to, error) ||
        !mb_export(call->argument, &export, &painted, error))
        return false;
    cli_tell_output(call, output, "");
    cli_tell_painted(call, painted);
    return true;
}

const cli_command cli_export = {
    .name = "export",
    .argument = "DIR",
    .summary = "Write a baked episode as a glTF scene for Blender, or as a CSV table.",
    .example = "marbles export cat -o cat.glb --from 10 --to 20",
    .options = {options},
    .run = run,
};
