#include "cli/steps.h"
#include "pipeline/report.h"

void cli_tell_bake(cli_call *call, const mb_bake_result *result)
{
    if (result->marbles == 0)
        return;
    mb_report_fill(call->json, result);
    g_autofree char *tally = mb_report_tally(result);
    g_string_append_printf(call->text, "%s after %.1f s, with ", tally, result->duration);
    if (!result->painted)
        g_string_append_printf(call->text, "%d rejects and ", result->rejects);
    g_string_append_printf(call->text, "overlap of at most %.1f%%\n", 100 * result->max_overlap);
    cli_tell_painted(call, result->painted);
    if (result->stall)
        g_string_append_printf(call->notes, "%s%s", result->stall,
                               g_str_has_suffix(result->stall, "\n") ? "" : "\n");
}

static bool run(cli_call *call, mb_error *error)
{
    mb_bake_result result;
    bool baked = mb_bake(call->argument, cli_run(call), &result, error);
    cli_tell_bake(call, &result);
    mb_bake_result_destroy(&result);
    return baked;
}

const cli_command cli_bake = {
    .name = "bake",
    .argument = "DIR",
    .summary = "Simulate an episode and record it in DIR/out.\n"
               "A run that does not end with the picture fails, and is kept in DIR/stalled.",
    .example = "marbles bake cat",
    .options = {cli_redo_options},
    .run = run,
};
