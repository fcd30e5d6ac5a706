#include "cli/derby.h"
#include "cli/values.h"

enum {
    DEFAULT_WAIT = 600, // s
};

static char *source, *time_text, *delay, *value, *published;

mb_draw_run cli_draw_run(const cli_call *call)
{
    return (mb_draw_run){g_get_real_time() / G_USEC_PER_SEC, call->run.workers, call->run.progress};
}

static bool read_time(int64_t now, int64_t *time, mb_error *error)
{
    if (time_text && delay)
        return mb_fail(error, MB_BAD_INPUT, "--time cannot go with --in; use one");
    if (source && !time_text && !delay)
        return mb_fail(error, MB_BAD_INPUT, "--source needs the --time at which its value appears");
    if (!time_text) {
        int seconds = DEFAULT_WAIT;
        bool read = cli_read_count("--in", delay, G_MAXINT, &seconds, error);
        *time = now + seconds;
        return read;
    }
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(time_text, NULL);
    if (!parsed)
        return mb_fail(error, MB_BAD_INPUT,
                       "--time cannot be '%s'; give seconds and a zone too, as in "
                       "2031-05-04T18:00:00Z or 2031-05-04T20:00:00+02:00",
                       time_text);
    *time = g_date_time_to_unix(parsed);
    return true;
}

static char *tell_path(cli_call *call, const char *key, const char *name)
{
    char *path = g_build_filename(call->argument, name, NULL);
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    cJSON_AddStringToObject(call->json, key, valid);
    return path;
}

static bool commit(cli_call *call, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    g_auto(mb_fair_draw) draw = {.library = library};
    int64_t now = cli_draw_run(call).now, time;
    if (!library || !read_time(now, &time, error) || !cli_read_card(call, &draw.card, error) ||
        !mb_commit_draw(&draw, call->argument, source, time, now, error))
        return false;
    mb_text text = {0};
    mb_draw_tell_source(&draw, &text);
    g_autofree char *where = mb_text_finish(&text, error);
    g_autofree char *commitment = tell_path(call, "commitment", MB_COMMITMENT_FILE);
    g_autofree char *secret = tell_path(call, "secret_file", MB_SECRET_FILE);
    g_autofree char *folder = g_shell_quote(call->argument);
    if (!where)
        return false;
    cJSON_AddStringToObject(call->json, "fingerprint", draw.fingerprint);
    cJSON_AddStringToObject(call->json, "source", where);
    cJSON_AddNumberToObject(call->json, "time", (double)draw.time);
    g_string_append_printf(call->text,
                           "committed to %d people with %d tickets\n"
                           "1. Now publish %s, or its fingerprint, where it is dated:\n"
                           "     %s\n"
                           "   Keep %s; the draw cannot run without it.\n"
                           "2. Wait for the value from %s\n"
                           "3. marbles draw run %s --value VALUE\n",
                           draw.card.entrants.people.count, draw.card.entrants.tickets, commitment,
                           draw.fingerprint, secret, where, folder);
    return true;
}

static bool run(cli_call *call, mb_error *error)
{
    if (!value)
        return mb_fail(error, MB_BAD_INPUT, "draw run needs the --value that the commitment names");
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    g_auto(mb_fair_draw) draw = {.library = library};
    g_autoptr(mb_contest) contest =
        library ? mb_run_draw(&draw, call->argument, value, cli_draw_run(call), error) : NULL;
    if (!contest || !cli_tell_contest(call, contest, library, error))
        return false;
    g_autofree char *receipt = tell_path(call, "receipt", MB_RECEIPT_FILE);
    g_string_append_printf(call->text, "wrote %s; publish it, and anyone can verify it\n", receipt);
    return true;
}

static bool tell_lines(cli_call *call, const char *key, const char *heading, mb_text *text,
                       mb_error *error)
{
    g_autofree char *joined = mb_text_finish(text, error);
    if (!joined)
        return false;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(joined), "\n", 0);
    cJSON_AddItemToObject(call->json, key,
                          cJSON_CreateStringArray((const char **)lines, (int)g_strv_length(lines)));
    g_string_append_printf(call->text, "%s\n", heading);
    for (char **line = lines; *line; line++)
        g_string_append_printf(call->text, "  - %s\n", *line);
    return true;
}

static bool verify(cli_call *call, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    g_auto(mb_fair_draw) draw = {.library = library};
    g_autoptr(mb_contest) contest =
        library ? mb_verify_draw(&draw, call->argument, published, cli_draw_run(call), error)
                : NULL;
    cJSON_AddBoolToObject(call->json, "verified", contest != NULL);
    if (!contest || !cli_tell_contest(call, contest, library, error))
        return false;
    cJSON_AddStringToObject(call->json, "fingerprint", draw.fingerprint);
    mb_text text = {0};
    mb_draw_tell_checked(&draw, published, &text);
    if (!tell_lines(call, "checked", "The receipt verifies:", &text, error))
        return false;
    mb_draw_tell_unchecked(&draw, published, &text);
    return tell_lines(call, "check_yourself", "Check for yourself:", &text, error);
}

static const GOptionEntry commit_options[] = {
    CLI_OPTION("in", 0, &delay, "SECONDS", "How long until the value appears (default: 600)"),
    CLI_OPTION("time", 0, &time_text, "TIME", "Or when it does, as 2031-05-04T18:00:00Z"),
    CLI_OPTION("source", 0, &source, "TEXT", "Where it will appear (default: drand)"),
    {0},
};

static const GOptionEntry run_options[] = {
    CLI_OPTION("value", 0, &value, "TEXT", "The public value, or drand's whole reply"),
    {0},
};

static const GOptionEntry verify_options[] = {
    CLI_OPTION("commitment", 0, &published, "FILE|HEX", "The published commitment or fingerprint"),
    {0},
};

static const cli_command commit_command = {
    .name = "draw commit",
    .argument = "DIR",
    .summary = "Fix the entrants and rules, and name a public value that does not exist yet.",
    .example = "marbles draw commit raffle --names entrants.csv --winners 3",
    .options = {cli_card_options, commit_options, cli_modules_options},
    .run = commit,
};

static const cli_command run_command = {
    .name = "draw run",
    .argument = "DIR",
    .summary = "Take the public value, run the race that it decides, and write the receipt.",
    .example = "marbles draw run raffle --value \"$(cat round.json)\"",
    .options = {run_options, cli_link_options, cli_modules_options},
    .run = run,
};

static const cli_command verify_command = {
    .name = "draw verify",
    .argument = "RECEIPT",
    .summary = "Replay a receipt, and say what was checked and what is left to you.",
    .example = "marbles draw verify receipt.txt --commitment commitment.txt",
    .options = {verify_options, cli_link_options, cli_modules_options},
    .run = verify,
};

const cli_command cli_draw = {
    .name = "draw",
    .summary = "Pick winners by a race that the host cannot steer and anyone can check.",
    .example = "marbles draw commit raffle --names entrants.csv --winners 3",
    .subcommands =
        (const cli_command *const[]){&commit_command, &run_command, &verify_command, NULL},
};
