#include "episode/episode.h"

#include <glib.h>
#include <inttypes.h>

#include "base/color.h"
#include "base/procedural.h"

enum {
    DEFAULT_COLORS = 20,
    DEFAULT_SEED = 1,
};

const char *const mb_key_names[MB_KEY_COUNT] = {
    [MB_KEY_MACHINE] = "machine", [MB_KEY_PICTURE] = "picture", [MB_KEY_LANES] = "lanes",
    [MB_KEY_ROWS] = "rows",       [MB_KEY_GROUPS] = "groups",   [MB_KEY_COLORS] = "colors",
    [MB_KEY_SEED] = "seed",
};

typedef struct {
    uint64_t low, high, otherwise;
} range;

static char *origin(const mb_settings *settings, mb_key key)
{
    return settings->file ? g_strdup_printf("%s:%d: ", settings->file, settings->lines[key])
                          : g_strdup("");
}

static bool refuse(const mb_settings *settings, mb_key key, const char *advice, mb_error *error)
{
    g_autofree char *place = origin(settings, key);
    return mb_fail(error, MB_BAD_INPUT, "%s%s%s cannot be '%.80s'; %s", place,
                   settings->file ? "" : "--", mb_key_names[key], settings->values[key], advice);
}

// `because` ends the advice.
static bool check_number(const mb_settings *settings, mb_key key, range allowed,
                         const char *because, uint64_t *number, mb_error *error)
{
    guint64 parsed = allowed.otherwise;
    const char *text = settings->values[key];
    if (text && !g_ascii_string_to_unsigned(text, 10, allowed.low, allowed.high, &parsed, NULL)) {
        g_autofree char *advice =
            allowed.low == allowed.high
                ? g_strdup_printf("use %" PRIu64 "%s", allowed.low, because)
                : g_strdup_printf("use a whole number from %" PRIu64 " to %" PRIu64 "%s",
                                  allowed.low, allowed.high, because);
        return refuse(settings, key, advice, error);
    }
    *number = parsed;
    return true;
}

static bool check_count(const mb_settings *settings, mb_key key, range allowed, const char *because,
                        int *count, mb_error *error)
{
    uint64_t number = 0;
    bool allowed_here = check_number(settings, key, allowed, because, &number, error);
    *count = (int)number;
    return allowed_here;
}

static bool check_machine(const mb_settings *settings, const mb_machine *machines,
                          mb_episode *episode, mb_error *error)
{
    const char *name = settings->values[MB_KEY_MACHINE];
    g_autoptr(GString) advice = g_string_new("use ");
    for (const mb_machine *machine = machines; machine->name; machine++) {
        episode->machine = machine;
        if (!name || g_ascii_strcasecmp(name, machine->name) == 0)
            return true;
        g_string_append_printf(advice, "%s%s", machine == machines ? "" : " or ", machine->name);
    }
    return refuse(settings, MB_KEY_MACHINE, advice->str, error);
}

static range range_of(mb_count_range counts)
{
    return (range){counts.least, counts.most, counts.usual};
}

static bool check_size(const mb_settings *settings, mb_episode *episode, mb_error *error)
{
    const mb_machine *machine = episode->machine;
    if (!check_count(settings, MB_KEY_LANES, range_of(machine->lanes), "", &episode->lanes,
                     error) ||
        !check_count(settings, MB_KEY_ROWS, range_of(machine->rows), "", &episode->rows, error))
        return false;
    if (episode->lanes * episode->rows <= machine->max_marbles)
        return true;
    g_autofree char *advice = g_strdup_printf(
        "a %s holds at most %d marbles, so use at most %d with %d lanes", machine->name,
        machine->max_marbles, machine->max_marbles / episode->lanes, episode->lanes);
    // The usual rows fit any number of lanes, so these were typed.
    return refuse(settings, MB_KEY_ROWS, advice, error);
}

static bool check_groups(const mb_settings *settings, mb_episode *episode, mb_error *error)
{
    const mb_machine *machine = episode->machine;
    if (!machine->default_groups) {
        g_autofree char *advice =
            g_strdup_printf("a %s has no groups, so leave it out", machine->name);
        return !settings->values[MB_KEY_GROUPS] || refuse(settings, MB_KEY_GROUPS, advice, error);
    }
    int lanes = episode->lanes;
    range allowed = {machine->min_groups(lanes), machine->max_groups(lanes),
                     machine->default_groups(lanes)};
    g_autofree char *because =
        g_strdup_printf(" with %d lane%s, or leave it out", lanes, lanes == 1 ? "" : "s");
    return check_count(settings, MB_KEY_GROUPS, allowed, because, &episode->groups, error);
}

static bool check_picture(const mb_settings *settings, mb_episode *episode, mb_error *error)
{
    const char *name = settings->values[MB_KEY_PICTURE];
    if (!name && settings->file)
        return mb_fail(error, MB_BAD_INPUT,
                       "%s: no picture is named; add 'picture = FILE' or 'picture = " MB_SUNSET "'",
                       settings->file);
    if (!name || !*name) {
        g_autofree char *place = origin(settings, MB_KEY_PICTURE);
        return mb_fail(error, MB_BAD_INPUT, "%sno picture is named; give %sa file or " MB_SUNSET,
                       place, name ? "" : "--picture with ");
    }
    episode->picture_origin = origin(settings, MB_KEY_PICTURE);
    episode->picture = mb_is_procedural(name) ? g_ascii_strdown(name, -1) : g_strdup(name);
    return true;
}

bool mb_episode_check(const mb_settings *settings, const mb_machine *machines, mb_episode *episode,
                      mb_error *error)
{
    *episode = (mb_episode){0};
    range colors = {1, MB_MAX_COLORS, DEFAULT_COLORS};
    range seed = {0, UINT64_MAX, DEFAULT_SEED};
    return check_machine(settings, machines, episode, error) &&
           check_size(settings, episode, error) && check_groups(settings, episode, error) &&
           check_count(settings, MB_KEY_COLORS, colors, "", &episode->colors, error) &&
           check_number(settings, MB_KEY_SEED, seed, "", &episode->seed, error) &&
           check_picture(settings, episode, error);
}

char *mb_episode_format(const mb_episode *episode, const char *picture)
{
    g_autofree char *groups =
        episode->groups ? g_strdup_printf("groups = %d\n", episode->groups) : g_strdup("");
    return g_strdup_printf("# After a change here or to the picture, run `marbles bake` again.\n"
                           "machine = %s\n"
                           "picture = %s\n"
                           "lanes = %d\n"
                           "rows = %d\n"
                           "%s"
                           "colors = %d\n"
                           "seed = %" PRIu64 "\n",
                           episode->machine->name, picture, episode->lanes, episode->rows, groups,
                           episode->colors, episode->seed);
}

void mb_episode_destroy(mb_episode *episode)
{
    if (!episode)
        return;
    g_clear_pointer(&episode->picture, g_free);
    g_clear_pointer(&episode->picture_origin, g_free);
}

void mb_settings_destroy(mb_settings *settings)
{
    if (!settings)
        return;
    for (int key = 0; key < MB_KEY_COUNT; key++)
        g_clear_pointer(&settings->values[key], g_free);
    g_clear_pointer(&settings->file, g_free);
}
