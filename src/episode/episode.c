#include "episode/episode.h"

#include "base/procedural.h"
#include "episode/film_keys.h"
#include "episode/values.h"
#include "picture/palette.h"

enum {
    USUAL_SEED = 1,
    USUAL_MAX_LENGTH = 180, // s: the longest Short
    MAX_LENGTH = 3600,
};

static bool check_machine(mb_episode *episode, const mb_machine *machines, mb_error *error)
{
    const char *name = episode->settings.values[MB_KEY_MACHINE];
    g_autoptr(GString) names = g_string_new(NULL);
    for (const mb_machine *machine = machines; machine->name; machine++) {
        episode->machine = machine;
        if (!name || g_ascii_strcasecmp(name, machine->name) == 0)
            return true;
        g_string_append_printf(names, "%s%s", machine == machines ? "" : " or ", machine->name);
    }
    return mb_refuse(&episode->settings, MB_KEY_MACHINE, error, "use %s", names->str);
}

static bool check_size(mb_episode *episode, mb_error *error)
{
    const mb_settings *settings = &episode->settings;
    const mb_machine *machine = episode->machine;
    mb_count_range lanes = machine->lanes, rows = machine->rows;
    if (!mb_read_count(settings, MB_KEY_LANES, lanes.least, lanes.most, &episode->lanes, error) ||
        !mb_read_count(settings, MB_KEY_ROWS, rows.least, rows.most, &episode->rows, error))
        return false;
    return episode->lanes * episode->rows <= machine->max_marbles ||
           mb_refuse(settings, MB_KEY_ROWS, error,
                     "a %s holds at most %d marbles, so use at most %d with %d lanes",
                     machine->name, machine->max_marbles, machine->max_marbles / episode->lanes,
                     episode->lanes);
}

bool mb_episode_allows_lanes(const mb_episode *episode, int lanes)
{
    mb_error unused;
    return !episode->groups || episode->machine->check_groups(lanes, episode->groups, &unused);
}

static bool check_groups(mb_episode *episode, mb_error *error)
{
    const mb_settings *settings = &episode->settings;
    const mb_machine *machine = episode->machine;
    if (!settings->values[MB_KEY_GROUPS])
        return true;
    if (!machine->check_groups)
        return mb_refuse(settings, MB_KEY_GROUPS, error, "a %s has no groups, so leave it out",
                         machine->name);
    if (!mb_read_count(settings, MB_KEY_GROUPS, 1, machine->lanes.most, &episode->groups, error))
        return false;
    int lanes = episode->lanes ? episode->lanes : machine->lanes.least;
    while (!episode->lanes && lanes < machine->lanes.most &&
           !mb_episode_allows_lanes(episode, lanes))
        lanes++;
    mb_error cause;
    return machine->check_groups(lanes, episode->groups, &cause) ||
           mb_refuse(settings, MB_KEY_GROUPS, error, "%s", cause.message);
}

static bool check_picture(mb_episode *episode, mb_error *error)
{
    const mb_settings *settings = &episode->settings;
    const char *name = episode->picture = settings->values[MB_KEY_PICTURE];
    if (!name && settings->file)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s: no picture is named; add 'picture = FILE' or 'picture = " MB_SUNSET "'",
                       settings->file);
    if (name && *name)
        return true;
    mb_set_error(error, MB_BAD_INPUT, "no picture is named; give %sa file or " MB_SUNSET,
                 name ? "" : "--picture with ");
    return mb_settings_blame(settings, MB_KEY_PICTURE, error);
}

static bool parse_share(const char *text, float *share)
{
    double whole = g_str_has_suffix(text, "%") ? 100 : 1, number;
    bool parsed = mb_parse_number(text, 0, whole, "%", &number);
    *share = (float)(number / whole);
    return parsed;
}

static bool check_focus(const mb_settings *settings, mb_picture_style *style, mb_error *error)
{
    if (!settings->values[MB_KEY_FOCUS])
        return true;
    g_auto(GStrv) parts = g_regex_split_simple("(?<![ ,;])[ ,;]+(?![ %])",
                                               settings->values[MB_KEY_FOCUS], G_REGEX_RAW, 0);
    return (g_strv_length(parts) == 2 && parse_share(parts[0], &style->focus_x) &&
            parse_share(parts[1], &style->focus_y)) ||
           mb_refuse(settings, MB_KEY_FOCUS, error,
                     "use shares of the width and height, such as 50%%,30%% or 0.5,0.3");
}

static bool check_framing(const mb_settings *settings, mb_picture_style *style, mb_error *error)
{
    const char *text = settings->values[MB_KEY_FRAMING];
    style->fit = text && g_ascii_strcasecmp(text, "fit") == 0;
    return !text || style->fit || g_ascii_strcasecmp(text, "crop") == 0 ||
           mb_refuse(settings, MB_KEY_FRAMING, error, "use crop or fit");
}

static bool check_background(const mb_settings *settings, mb_color *color, mb_error *error)
{
    const char *text = settings->values[MB_KEY_BACKGROUND];
    if (!text)
        return true;
    const char *hex = g_ascii_strcasecmp(text, "white") == 0   ? "#fff"
                      : g_ascii_strcasecmp(text, "black") == 0 ? "#000"
                                                               : text;
    return mb_parse_color(hex, color) || mb_refuse(settings, MB_KEY_BACKGROUND, error,
                                                   "use white, black or hex, such as #102030");
}

static bool check_style(const mb_settings *settings, mb_picture_style *style, mb_error *error)
{
    *style = MB_USUAL_PICTURE_STYLE;
    return mb_read_count(settings, MB_KEY_COLORS, 1, MB_MAX_COLORS, &style->colors, error) &&
           mb_read_switch(settings, MB_KEY_DITHER, &style->dither, error) &&
           check_framing(settings, style, error) && check_focus(settings, style, error) &&
           mb_read_number(settings, MB_KEY_ZOOM, 1, MB_PICTURE_MAX_ZOOM, "x", &style->zoom,
                          error) &&
           check_background(settings, &style->background, error);
}

static bool check(mb_episode *episode, const mb_machine *machines, mb_error *error)
{
    const mb_settings *settings = &episode->settings;
    episode->palette = mb_text_of(settings, MB_KEY_PALETTE);
    episode->seed = USUAL_SEED;
    episode->max_length = USUAL_MAX_LENGTH;
    return check_machine(episode, machines, error) && check_size(episode, error) &&
           check_groups(episode, error) &&
           mb_read_number(settings, MB_KEY_MAX_LENGTH, 1, MAX_LENGTH, "s", &episode->max_length,
                          error) &&
           mb_read_whole(settings, MB_KEY_SEED, 0, UINT64_MAX, &episode->seed, error) &&
           check_style(settings, &episode->style, error) &&
           mb_check_film_keys(settings, &episode->film, error) && check_picture(episode, error);
}

bool mb_episode_check(const mb_settings *settings, const mb_machine *machines, mb_episode *episode,
                      mb_error *error)
{
    *episode = (mb_episode){0};
    mb_settings_merge(&episode->settings, settings);
    return check(episode, machines, error);
}

bool mb_episode_read(const char *folder, const mb_settings *options, const mb_machine *machines,
                     mb_episode *episode, mb_error *error)
{
    *episode = (mb_episode){0};
    if (!mb_settings_read(folder, &episode->settings, error))
        return false;
    if (options)
        mb_settings_merge(&episode->settings, options);
    return check(episode, machines, error);
}

void mb_episode_destroy(mb_episode *episode)
{
    if (episode)
        mb_settings_destroy(&episode->settings);
}
