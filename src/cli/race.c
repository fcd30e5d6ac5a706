#include "cli/derby.h"
#include "derby/draw/run_contest.h"
#include "derby/draw/secrets.h"
#include "derby/receipt/link.h"
#include "text/text_file.h"

static char *seed, *url, *receipt;

static const GOptionEntry options[] = {
    CLI_OPTION("seed", 0, &seed, "N", "The race (default: from the system's random source)"),
    CLI_OPTION("link", 0, &url, "URL|FILE",
               "Replay the race of a link, or of a file that holds one"),
    CLI_OPTION("receipt", 0, &receipt, "FILE", "Verify a draw's receipt and replay its race"),
    {0},
};

// The system takes no argument over 128 KB, which a link of some thousands of names passes.
static bool read_link(const mb_library *library, mb_card *card, mb_error *error)
{
    if (!g_str_equal(url, "-") && !g_file_test(url, G_FILE_TEST_EXISTS))
        return mb_link_read(url, library, card, error);
    g_autofree char *text = mb_read_text_file(url, MB_MAX_RECEIPT_BYTES, error);
    return text && mb_link_read(text, library, card, error);
}

static mb_contest *decide(cli_call *call, mb_fair_draw *draw, mb_error *error)
{
    if ((url != NULL) + (receipt != NULL) + (seed || cli_has_card_options()) > 1) {
        mb_set_error(error, MB_BAD_INPUT,
                     "--link and --receipt each fix the whole race, so give no other option that "
                     "decides it");
        return NULL;
    }
    if (receipt)
        return mb_verify_draw(draw, receipt, NULL, cli_draw_run(call), error);
    mb_card *card = &draw->card;
    bool read = url ? read_link(draw->library, card, error)
                    : (seed || mb_random_seed(&card->seed, error)) &&
                          cli_read_seed(seed, &card->seed, error) &&
                          cli_read_card(call, card, error);
    return read ? mb_run_contest(card, draw->library, call->run.workers, call->run.progress, error)
                : NULL;
}

static bool run(cli_call *call, mb_error *error)
{
    g_autoptr(mb_library) library = mb_library_load(cli_modules, error);
    if (!library || !cli_check_race_output(library, error))
        return false;
    g_auto(mb_fair_draw) draw = {.library = library};
    g_autoptr(mb_contest) contest = decide(call, &draw, error);
    return contest && cli_tell_contest(call, contest, library, error) &&
           cli_write_race_output(call, contest, library, error);
}

const cli_command cli_race = {
    .name = "race",
    .summary = "Race marbles down a tower, for six colours or a list of names.\n"
               "The same seed, mode and names always give the same race.",
    .example = "marbles race --names entrants.csv --winners 3 -o race.mp4",
    .options = {cli_card_options, options, cli_race_output_options, cli_force_options,
                cli_link_options, cli_modules_options},
    .run = run,
};
