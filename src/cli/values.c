#include "cli/values.h"

#include <glib.h>
#include <math.h>

static bool parse_count(const char *text, int limit, int *count)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 1, limit, &number, NULL))
        return false;
    *count = (int)number;
    return true;
}

bool cli_read_count(const char *option, const char *text, int limit, int *count, mb_error *error)
{
    return !text || parse_count(text, limit, count) ||
           mb_fail(error, MB_BAD_INPUT, "%s cannot be '%s'; use a whole number from 1 to %d",
                   option, text, limit);
}

bool cli_read_seconds(const char *option, const char *text, double *seconds, mb_error *error)
{
    if (!text)
        return true;
    char *end;
    *seconds = g_ascii_strtod(text, &end);
    return (end != text && !*end && isfinite(*seconds) && *seconds >= 0) ||
           mb_fail(error, MB_BAD_INPUT, "%s cannot be '%s'; use seconds from 0 up, such as 12.5",
                   option, text);
}

bool cli_read_size(const char *option, const char *text, int limit, int *width, int *height,
                   mb_error *error)
{
    if (!text)
        return true;
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    return (g_strv_length(sides) == 2 && parse_count(sides[0], limit, width) &&
            parse_count(sides[1], limit, height)) ||
           mb_fail(error, MB_BAD_INPUT,
                   "%s cannot be '%s'; use WIDTHxHEIGHT, each from 1 to %d, such as 540x960",
                   option, text, limit);
}

bool cli_read_choice(const char *option, const char *text, const char *const *names, int *choice,
                     mb_error *error)
{
    if (!text)
        return true;
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(text, names[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    g_autofree char *known = g_strjoinv(" or ", (char **)names);
    return mb_fail(error, MB_BAD_INPUT, "%s cannot be '%s'; use %s", option, text, known);
}
