#include "derby/series/soak.h"

#include <inttypes.h>

#include "cli/derby.h"
#include "cli/values.h"

enum {
    DEFAULT_RACES = 1000,
    MOST_RACES = 1000000000,
};

static char *races, *marbles, *seed;

static const GOptionEntry options[] = {
    CLI_OPTION("races", 0, &races, "N", "Races to run (default: 1000)"),
    CLI_OPTION("marbles", 0, &marbles, "N", "Marbles in each, 2 to 500 (default: 6)"),
    CLI_OPTION("seed", 0, &seed, "N", "The first race's seed (default: 1)"),
    {0},
};

static void tell_figures(cli_call *call, const mb_soak_options *soak, const mb_soak_report *report)
{
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"races", soak->races},
        {"escapes", report->escapes},
        {"pass_throughs", report->pass_throughs},
        {"stuck", report->stuck},
        {"nearest_wall", report->nearest_wall},
        {"winner_least_s", report->winner_time.least},
        {"winner_mean_s", report->winner_time.mean},
        {"winner_most_s", report->winner_time.most},
        {"last_least_s", report->last_time.least},
        {"last_mean_s", report->last_time.mean},
        {"last_most_s", report->last_time.most},
        {"half_leader_wins", report->half_leader_wins},
        {"lead_changes", report->lead_changes},
        {"chi_square", report->chi_square},
        {"p_value", report->p_value},
    };
    for (int i = 0; i < MB_COUNT(figures); i++)
        cli_tell_figure(call, call->json, figures[i].key, figures[i].value);
    cJSON_AddItemToObject(call->json, "wins", cJSON_CreateIntArray(report->wins, soak->marbles));
}

static bool run(cli_call *call, mb_error *error)
{
    mb_soak_options soak = {1, DEFAULT_RACES, MB_RACE_DEFAULT_MARBLES, call->run.workers,
                            call->run.progress};
    if (!cli_read_count("--races", races, MOST_RACES, &soak.races, error) ||
        !cli_read_marbles(marbles, &soak.marbles, error) ||
        !cli_read_seed(seed, &soak.first_seed, error))
        return false;
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    mb_soak_report report;
    if (!library || !mb_soak(library, &soak, &report, error))
        return false;
    g_string_append_printf(call->text, "soak with %d marbles\n", soak.marbles);
    tell_figures(call, &soak, &report);
    return report.escapes + report.pass_throughs + report.stuck == 0 ||
           mb_fail(error, MB_FAILED,
                   "some races went wrong; the first is --seed %" PRIu64 " --mode %s",
                   report.first_fault.seed, mb_mode_names[report.first_fault.mode]);
}

const cli_command cli_soak = {
    .name = "soak",
    .summary = "Watch many races for faults, and measure their fairness and length.\n"
               "It fails if a marble escapes, passes through a segment or sticks.",
    .example = "marbles soak --races 1000 --marbles 50",
    .options = {options, cli_modules_options},
    .run = run,
};
