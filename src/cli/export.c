#include "pipeline/export.h"
#include "cli/steps.h"
#include "cli/values.h"

static char *output, *from, *to;

static const GOptionEntry options[] = {
    CLI_OPTION("output", 'o', &output, "FILE.csv", "The table to write"),
    CLI_OPTION("from", 0, &from, "SECONDS", "First simulation time (default: 0)"),
    CLI_OPTION("to", 0, &to, "SECONDS", "Last simulation time (default: the end)"),
    {0},
};

static bool run(cli_call *call, mb_error *error)
{
    bool painted = false;
    if (!output)
        return mb_fail(error, MB_BAD_INPUT, "name the output with -o FILE.csv");
    double first = 0, last = INFINITY;
    if (!cli_read_seconds("--from", from, &first, error) ||
        !cli_read_seconds("--to", to, &last, error) ||
        !mb_export(call->argument, first, last, output, &painted, error))
        return false;
    cli_tell_output(call, output, "");
    cli_tell_painted(call, painted);
    return true;
}

const cli_command cli_export = {
    .name = "export",
    .argument = "DIR",
    .summary = "Write every marble's position at each 1/30 s of a baked episode as CSV.",
    .example = "marbles export cat -o cat.csv --from 10 --to 20",
    .options = {options},
    .run = run,
};
