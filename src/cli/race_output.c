// What `marbles race -o` writes, by the file's ending.
#include <inttypes.h>

#include "cli/derby.h"
#include "cli/steps.h"
#include "cli/values.h"
#include "derby/art/bake/file.h"
#include "derby/paint/race_video.h"
#include "page/page_file.h"
#include "pipeline/mark.h"

static char *output, *theme, *title, *size, *fps;
static mb_race_video_options look;

const GOptionEntry cli_race_output_options[] = {
    CLI_OPTION("output", 'o', &output, "FILE",
               "A page (.html), a video (.mp4) or the results (.csv)"),
    CLI_OPTION("theme", 0, &theme, "day|starlight", "The colours (default: day)"),
    CLI_OPTION("title", 0, &title, "TEXT", "The video's title"),
    CLI_OPTION("size", 0, &size, "WxH", "The video's size (default: 1080x1920)"),
    CLI_OPTION("fps", 0, &fps, "30|60", "The video's frames a second (default: 30)"),
    {0},
};

typedef bool writer(cli_call *call, const mb_contest *contest, const mb_library *library,
                    mb_error *error);

static bool write_csv(cli_call *call, const mb_contest *contest, const mb_library *library,
                      mb_error *error)
{
    (void)call, (void)library;
    g_autofree char *csv = mb_results_csv(contest, error);
    return cli_write_text(output, csv, error);
}

static bool write_page(cli_call *call, const mb_contest *contest, const mb_library *library,
                       mb_error *error)
{
    (void)call;
    mb_page_options page = {contest->card, library, cli_modules, theme, cli_base_url};
    g_autofree char *html = mb_page_html(&page, error);
    return cli_write_text(output, html, error);
}

// With heats, the video is of the final.
static bool write_video(cli_call *call, const mb_contest *contest, const mb_library *library,
                        mb_error *error)
{
    mb_art *art = mb_art_load(library, cli_modules, error);
    const char *names[MB_RACE_MAX_MARBLES];
    g_autofree char *valid_title = title ? g_utf8_make_valid(title, -1) : NULL;
    mb_race_video_options video = look;
    video.art = art;
    video.setup = mb_contest_setup(contest, contest->heats);
    video.names = names;
    video.winners = MIN(contest->card->winners, contest->finalists);
    video.title = valid_title;
    video.run = call->run;
    g_autofree char *footnote = g_strdup_printf(
        "final of %d heats  ·  seed %" PRIu64 "  ·  %s  ·  hash %016" PRIx64, contest->heats,
        contest->card->seed, mb_mode_names[contest->card->mode], contest->hash);
    video.footnote = contest->heats ? footnote : NULL;
    const mb_entrant *people = contest->card->entrants.people.items;
    for (int marble = 0; marble < video.setup.marbles; marble++)
        names[marble] = people[mb_contest_owner(contest, contest->heats, marble)].name;
    bool written = art && mb_race_video_write(&video, output, error);
    mb_art_destroy(art);
    return written;
}

typedef struct {
    const char *ending;
    const char *sign; // near the start of a file that we wrote
    writer *write;
} format;

static const format formats[] = {
    {".html", MB_PAGE_SIGN, write_page},
    {".mp4", MB_MARK_START, write_video},
    {".csv", MB_RESULTS_CSV_START, write_csv},
};
static const format *chosen;

static bool choose_format(mb_error *error)
{
    g_autofree char *lower = g_ascii_strdown(output, -1);
    for (int i = 0; i < MB_COUNT(formats); i++)
        if (g_str_has_suffix(lower, formats[i].ending))
            chosen = &formats[i];
    return chosen ||
           mb_fail(error, MB_BAD_INPUT,
                   "cannot write a race as '%s'; end the name with .html, .mp4 or .csv", output);
}

// A result must not be shown and then lost for want of a bake.
static bool check_art(const mb_library *library, mb_error *error)
{
    mb_art *art = mb_art_load(library, cli_modules, error);
    bool loaded = art;
    mb_art_destroy(art);
    return loaded;
}

bool cli_check_race_output(const mb_library *library, mb_error *error)
{
    int choice = 0, rate = 0;
    if (!cli_read_choice("--theme", theme, mb_theme_names, &choice, error) ||
        !cli_read_choice("--fps", fps, (const char *[]){"30", "60", NULL}, &rate, error) ||
        !cli_read_size("--size", size, MB_RENDER_MAX_SIDE, &look.width, &look.height, error))
        return false;
    look.theme = choice;
    look.fps = rate ? 60 : 30;
    if (!output)
        return true;
    if (!choose_format(error) ||
        (cli_modules && chosen->write != write_csv && !check_art(library, error)))
        return false;
    return cli_check_output(output, chosen->sign, error);
}

bool cli_write_race_output(cli_call *call, const mb_contest *contest, const mb_library *library,
                           mb_error *error)
{
    if (!output)
        return true;
    if (chosen->write != write_video && (title || size || fps))
        g_string_append(call->notes, "--title, --size and --fps change only a video\n");
    if (!chosen->write(call, contest, library, error))
        return false;
    cli_tell_output(call, output, "");
    return true;
}
