#include "picture/text_file.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_BYTES = 1 << 20
};

static bool read_text(const char *path, const char *advice, char **text, mb_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return mb_fail(error, MB_BAD_INPUT, "cannot open %s: %s; %s", path, g_strerror(errno),
                       advice);
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_BYTES)
        return mb_fail(error, MB_BAD_INPUT, "%s must be a text file of at most 1 MB", path);
    g_autofree char *bytes = NULL;
    g_autoptr(GError) failure = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, &failure))
        return mb_fail(error, MB_BAD_INPUT, "%s", failure->message);
    bool utf16 = g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
    *text = utf16 ? g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL)
                  : g_steal_pointer(&bytes);
    return (*text && strlen(*text) == size) ||
           mb_fail(error, MB_BAD_INPUT, "%s is not text; save the file as UTF-8", path);
}

char **mb_read_lines(const char *path, const char *advice, mb_error *error)
{
    g_autofree char *text = NULL;
    if (!read_text(path, advice, &text, error))
        return NULL;
    // No-break spaces come with what is copied from a web page.
    g_autoptr(GRegex) spaces = g_regex_new("^\xEF\xBB\xBF|\xC2\xA0", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
    return g_regex_split_simple("\r\n|\r|\n", plain, G_REGEX_RAW, 0);
}
