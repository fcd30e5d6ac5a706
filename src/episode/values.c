#include "episode/values.h"

#include <glib.h>
#include <inttypes.h>

bool mb_refuse(const mb_settings *settings, mb_key key, mb_error *error, const char *advice, ...)
{
    va_list arguments;
    va_start(arguments, advice);
    g_autofree char *text = g_strdup_vprintf(advice, arguments);
    va_end(arguments);
    mb_set_error(error, MB_BAD_INPUT, "%s%s cannot be '%.80s'; %s",
                 settings->lines[key] ? "" : "--", mb_keys[key].name, settings->values[key], text);
    return mb_settings_blame(settings, key, error);
}

bool mb_read_whole(const mb_settings *settings, mb_key key, uint64_t low, uint64_t high,
                   uint64_t *number, mb_error *error)
{
    guint64 parsed = *number;
    const char *text = settings->values[key];
    if (text && !g_ascii_string_to_unsigned(text, 10, low, high, &parsed, NULL))
        return mb_refuse(settings, key, error, "use a whole number from %" PRIu64 " to %" PRIu64,
                         low, high);
    *number = parsed;
    return true;
}

bool mb_read_count(const mb_settings *settings, mb_key key, int low, int high, int *count,
                   mb_error *error)
{
    uint64_t number = *count;
    bool allowed = mb_read_whole(settings, key, low, high, &number, error);
    *count = (int)number;
    return allowed;
}

bool mb_parse_number(const char *text, double low, double high, const char *unit, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    if (end == text)
        return false;
    if (g_str_equal(unit, "s") && end[0] == ':' && g_ascii_isdigit(end[1]) && *text != '-')
        *number = 60 * *number + g_ascii_strtod(end + 1, &end);
    while (*end == ' ')
        end++;
    return (!*end || g_ascii_strcasecmp(end, unit) == 0) && *number >= low && *number <= high;
}

bool mb_read_number(const mb_settings *settings, mb_key key, double low, double high,
                    const char *unit, double *number, mb_error *error)
{
    const char *text = settings->values[key];
    return !text || mb_parse_number(text, low, high, unit, number) ||
           mb_refuse(settings, key, error, "use a number from %g to %g, with a point for decimals",
                     low, high);
}

bool mb_read_switch(const mb_settings *settings, mb_key key, bool *on, mb_error *error)
{
    if (!settings->values[key])
        return true;
    g_autofree char *word = g_ascii_strdown(settings->values[key], -1);
    *on = g_strv_contains((const char *[]){"on", "yes", "true", "1", NULL}, word);
    return *on || g_strv_contains((const char *[]){"off", "no", "false", "0", NULL}, word) ||
           mb_refuse(settings, key, error, "use on or off");
}
