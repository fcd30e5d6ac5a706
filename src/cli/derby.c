#include "cli/derby.h"

#include <inttypes.h>

#include "cli/values.h"
#include "derby/draw/names_file.h"
#include "derby/receipt/link.h"
#include "page/page_file.h"
#include "pipeline/files.h"
#include "pipeline/mark.h"
#include "pipeline/staging.h"

enum {
    PLACES_SHOWN = 20, // in the text, unless there are more winners and alternates
};

char *cli_modules, *cli_base_url;
gboolean cli_force;
static char *names, *marbles, *mode, *winners;

const GOptionEntry cli_modules_options[] = {
    CLI_OPTION("modules", 0, &cli_modules, "DIR", "Your own modules, besides the built-in ones"),
    {0},
};

const GOptionEntry cli_force_options[] = {
    {"force", 0, 0, G_OPTION_ARG_NONE, &cli_force, "Replace a file that marbles did not make",
     NULL},
    {0},
};

const GOptionEntry cli_card_options[] = {
    CLI_OPTION("names", 0, &names, "FILE", "Entrants as text, CSV or TSV; - for standard input"),
    CLI_OPTION("marbles", 0, &marbles, "N", "Marbles without names, 2 to 500 (default: 6)"),
    CLI_OPTION("mode", 0, &mode, "win|place|exacta", "The bet family (default: win)"),
    CLI_OPTION("winners", 0, &winners, "N",
               "People who win; as many alternates follow (default: 1)"),
    {0},
};

const GOptionEntry cli_link_options[] = {
    CLI_OPTION("base-url", 0, &cli_base_url, "URL", "Print a replay link to the race page there"),
    {0},
};

bool cli_check_output(const char *path, const char *sign, mb_error *error)
{
    g_autoptr(mb_staging) trial = mb_staging_for_file(path, error);
    return trial && (cli_force || mb_check_replaceable(path, sign, error));
}

bool cli_write_text(const char *path, const char *text, mb_error *error)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    return text && mb_write_file(folder, name, text, strlen(text), error);
}

bool cli_read_seed(const char *text, uint64_t *seed, mb_error *error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, 0, MB_MAX_SEED, seed, NULL) ||
           mb_fail(error, MB_BAD_INPUT, "--seed cannot be '%s'; use a whole number from 0 to %llu",
                   text, MB_MAX_SEED);
}

bool cli_read_marbles(const char *text, int *count, mb_error *error)
{
    guint64 number = *count;
    if (text && !g_ascii_string_to_unsigned(text, 10, MB_RACE_MIN_MARBLES, MB_RACE_MAX_MARBLES,
                                            &number, NULL))
        return mb_fail(error, MB_BAD_INPUT,
                       "--marbles cannot be '%s'; use a whole number from %d to %d", text,
                       MB_RACE_MIN_MARBLES, MB_RACE_MAX_MARBLES);
    *count = (int)number;
    return true;
}

bool cli_has_card_options(void)
{
    return names || marbles || mode || winners;
}

static bool read_names(cli_call *call, mb_entrants *entrants, mb_error *error)
{
    mb_text notes = {0};
    bool read = mb_read_names(names, entrants, &notes, error);
    g_string_append_len(call->notes, notes.bytes.items, read ? notes.bytes.count : 0);
    free(notes.bytes.items);
    cJSON *repeated = read ? cJSON_AddArrayToObject(call->json, "repeated") : NULL;
    for (int i = 0; repeated && i < entrants->people.count; i++)
        if (entrants->people.items[i].mentions > 1)
            cJSON_AddItemToArray(repeated, cJSON_CreateString(entrants->people.items[i].name));
    return read;
}

bool cli_read_card(cli_call *call, mb_card *card, mb_error *error)
{
    int count = MB_RACE_DEFAULT_MARBLES, choice = MB_MODE_WIN;
    card->winners = 1;
    if (names && marbles)
        return mb_fail(error, MB_BAD_INPUT, "--marbles cannot go with --names; use one");
    if (!cli_read_marbles(marbles, &count, error) ||
        !cli_read_choice("--mode", mode, mb_mode_names, &choice, error) ||
        !cli_read_count("--winners", winners, MB_MAX_TICKETS, &card->winners, error))
        return false;
    card->mode = choice;
    return names ? read_names(call, &card->entrants, error)
                 : mb_entrants_number(&card->entrants, count, error);
}

// cJSON would round a number of 16 digits.
static void add_seed(cJSON *object, const char *key, uint64_t seed)
{
    g_autofree char *digits = g_strdup_printf("%" PRIu64, seed);
    cJSON_AddRawToObject(object, key, digits);
}

static void add_hash(cJSON *object, const char *key, uint64_t hash)
{
    g_autofree char *digits = g_strdup_printf("%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, digits);
}

static void add_names(cJSON *object, const char *key, const mb_contest *contest, int first,
                      int count)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    const mb_entrant *people = contest->card->entrants.people.items;
    for (int place = first; list && place < first + count; place++)
        cJSON_AddItemToArray(list, cJSON_CreateString(people[contest->order[place]].name));
}

static void add_contest(cJSON *json, const mb_contest *contest, const mb_library *library)
{
    const mb_card *card = contest->card;
    add_seed(json, "seed", card->seed);
    cJSON_AddStringToObject(json, "mode", mb_mode_names[card->mode]);
    cJSON_AddNumberToObject(json, "marbles", card->entrants.tickets);
    cJSON_AddNumberToObject(json, "heats", contest->heats);
    add_names(json, "winners", contest, 0, card->winners);
    add_names(json, "alternates", contest, card->winners, mb_card_alternates(card));
    add_names(json, "order", contest, 0, card->entrants.people.count);
    cJSON_AddNumberToObject(json, "duration_s", contest->duration);
    add_hash(json, "hash", contest->hash);
    cJSON_AddNumberToObject(json, "kernel", MB_KERNEL_VERSION);
    add_hash(json, "board", library->hash);
}

static void list_places(GString *text, const mb_contest *contest)
{
    const mb_card *card = contest->card;
    int people = card->entrants.people.count, named = card->winners + mb_card_alternates(card);
    g_string_append_printf(text, "seed %" PRIu64 ", mode %s, %d marbles", card->seed,
                           mb_mode_names[card->mode], card->entrants.tickets);
    if (contest->heats)
        g_string_append_printf(text, " in %d heats and a final", contest->heats);
    g_string_append_c(text, '\n');
    int shown = MIN(people, MAX(named, PLACES_SHOWN));
    for (int place = 0; place < shown; place++)
        g_string_append_printf(text, "%4d  %-9s %7.3f s  %s%s\n", place + 1,
                               mb_place_title(card, place), contest->times[place],
                               card->entrants.people.items[contest->order[place]].name,
                               place < contest->finalists ? "" : " (in a heat)");
    if (shown < people)
        g_string_append_printf(text, "      and %d more, which --json lists\n", people - shown);
}

bool cli_tell_contest(cli_call *call, const mb_contest *contest, const mb_library *library,
                      mb_error *error)
{
    g_autofree char *base = g_utf8_make_valid(cli_base_url ? cli_base_url : "race.html", -1);
    g_autofree char *link = mb_link_write(contest->card, library, base, error);
    if (!link)
        return false;
    add_contest(call->json, contest, library);
    cJSON_AddStringToObject(call->json, "link", link);
    list_places(call->text, contest);
    if (!cli_base_url)
        return true;
    if (strlen(link) <= MB_LONGEST_ADDRESS)
        g_string_append_printf(call->text, "replay: %s\n", link);
    else
        g_string_append(call->notes,
                        "these names make a link too long for a browser to open; share a page from "
                        "marbles race -o race.html instead, which opens on the race\n");
    return true;
}
