#include "derby/books/books.h"

#include <math.h>

#include "cli/derby.h"
#include "cli/steps.h"
#include "cli/values.h"

enum {
    DEFAULT_RACES = 100000,
};

static char *output, *races, *seed, *payouts[MB_MODE_COUNT];

static const GOptionEntry options[] = {
    CLI_OPTION("output", 'o', &output, "DIR", "The folder to write"),
    CLI_OPTION("races", 0, &races, "N", "Books in each mode (default: 100000)"),
    CLI_OPTION("seed", 0, &seed, "N", "The first book's seed (default: 1)"),
    CLI_OPTION("win", 0, &payouts[MB_MODE_WIN], "X", "What the winner pays (default: 5.8)"),
    CLI_OPTION("place", 0, &payouts[MB_MODE_PLACE], "X", "What the top three pay (default: 1.9)"),
    CLI_OPTION("exacta", 0, &payouts[MB_MODE_EXACTA], "X", "What the first two pay (default: 29)"),
    {0},
};

static bool read_payout(mb_mode mode, int *payout, mb_error *error)
{
    *payout = mb_bets[mode].payout;
    if (!payouts[mode])
        return true;
    char *end;
    double steps = g_ascii_strtod(payouts[mode], &end) * 100 / MB_PAYOUT_STEP;
    if ((*end && g_ascii_strcasecmp(end, "x") != 0) || !(fabs(steps - round(steps)) < 1e-6) ||
        round(steps) < 1 || round(steps) * MB_PAYOUT_STEP > MB_MAX_PAYOUT)
        return mb_fail(error, MB_BAD_INPUT, "--%s cannot be '%s'; use a multiple of 0.1 up to %d",
                       mb_mode_names[mode], payouts[mode], MB_MAX_PAYOUT / 100);
    *payout = (int)round(steps) * MB_PAYOUT_STEP;
    return true;
}

static void tell_reports(cli_call *call, const mb_books_report *reports)
{
    cJSON *modes = cJSON_AddObjectToObject(call->json, "modes");
    g_string_append(call->text,
                    "mode        books    pays  sampled hits  weighted hits    return\n");
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++) {
        const mb_books_report *report = &reports[mode];
        double pays = report->payout / 100.0, sampled = (double)report->hits / report->books;
        double weighted =
            (double)report->hit_weight / (double)(report->hit_weight + report->miss_weight);
        cJSON *object = cJSON_AddObjectToObject(modes, mb_mode_names[mode]);
        cJSON_AddNumberToObject(object, "books", report->books);
        cJSON_AddNumberToObject(object, "payout", pays);
        cJSON_AddNumberToObject(object, "sampled_hit_rate", sampled);
        cJSON_AddNumberToObject(object, "weighted_hit_rate", weighted);
        cJSON_AddNumberToObject(object, "return", pays * weighted);
        g_string_append_printf(call->text, "%-7s %9d %6.1fx %12.4f%% %13.4f%% %8.3f%%\n",
                               mb_mode_names[mode], report->books, pays, 100 * sampled,
                               100 * weighted, 100 * pays * weighted);
        if (report->payout > 100 * mb_bets[mode].odds)
            g_string_append_printf(call->notes, "%s returns more than is staked\n",
                                   mb_mode_names[mode]);
    }
}

static bool run(cli_call *call, mb_error *error)
{
    mb_books_options books = {.workers = call->run.workers,
                              .progress = call->run.progress,
                              .races = DEFAULT_RACES,
                              .first_seed = 1,
                              .force = cli_force};
    if (!output)
        return mb_fail(error, MB_BAD_INPUT, "name the folder to write with -o DIR");
    if (!cli_read_count("--races", races, MB_MAX_BOOKS, &books.races, error) ||
        !cli_read_seed(seed, &books.first_seed, error))
        return false;
    for (mb_mode mode = 0; mode < MB_MODE_COUNT; mode++)
        if (!read_payout(mode, &books.payouts[mode], error))
            return false;
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    books.library = library;
    mb_books_report reports[MB_MODE_COUNT];
    if (!library || !mb_write_books(output, &books, reports, error))
        return false;
    tell_reports(call, reports);
    cli_tell_output(call, output, "");
    return true;
}

static bool check(cli_call *call, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    mb_books_options books = {
        .library = library, .workers = call->run.workers, .progress = call->run.progress};
    mb_books_report reports[MB_MODE_COUNT];
    if (!library || !mb_check_books(call->argument, &books, reports, error))
        return false;
    tell_reports(call, reports);
    g_string_append(call->text, "every book replays to its order, hash and payout\n");
    return true;
}

static const cli_command check_command = {
    .name = "books check",
    .argument = "DIR",
    .summary = "Replay every book, and check the lookup tables' payouts and weights.",
    .example = "marbles books check books",
    .options = {cli_modules_options},
    .run = check,
};

const cli_command cli_books = {
    .name = "books",
    .summary = "Run races ahead of time, and write them as books for Stake Engine.\n"
               "marbles books check DIR replays them.",
    .example = "marbles books -o books --races 100000",
    .options = {options, cli_force_options, cli_modules_options},
    .run = run,
    .subcommands = (const cli_command *const[]){&check_command, NULL},
};
