// What `marbles race -o` writes, by the file's ending.
#include "cli/derby.h"
#include "cli/steps.h"
#include "cli/values.h"
#include "pipeline/files.h"
#include "pipeline/mark.h"
#include "pipeline/staging.h"

static char *output;
static gboolean force;

const GOptionEntry cli_race_output_options[] = {
    CLI_OPTION("output", 'o', &output, "FILE", "The results (.csv)"),
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace a file that marbles did not make", NULL},
    {0},
};

typedef bool writer(cli_call *call, const mb_contest *contest, const mb_library *library,
                    mb_error *error);

static bool write_csv(cli_call *call, const mb_contest *contest, const mb_library *library,
                      mb_error *error)
{
    (void)call, (void)library;
    g_autofree char *csv = mb_results_csv(contest, error);
    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    return csv && mb_write_file(folder, name, csv, strlen(csv), error);
}

static const struct format {
    const char *ending;
    const char *sign; // near the start of a file that we wrote
    writer *write;
} formats[] =
    {
        {".csv", MB_RESULTS_CSV_START, write_csv},
},
  *chosen;

bool cli_check_race_output(mb_error *error)
{
    if (!output)
        return true;
    g_autofree char *lower = g_ascii_strdown(output, -1);
    for (int i = 0; i < MB_COUNT(formats); i++)
        if (g_str_has_suffix(lower, formats[i].ending))
            chosen = &formats[i];
    if (!chosen)
        return mb_fail(error, MB_BAD_INPUT, "cannot write a race as '%s'; end the name with .csv",
                       output);
    g_autoptr(mb_staging) trial = mb_staging_for_file(output, error);
    return trial && (force || mb_check_replaceable(output, chosen->sign, error));
}

bool cli_write_race_output(cli_call *call, const mb_contest *contest, const mb_library *library,
                           mb_error *error)
{
    if (!output)
        return true;
    if (!chosen->write(call, contest, library, error))
        return false;
    cli_tell_output(call, output, "");
    return true;
}
