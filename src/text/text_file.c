#include "text/text_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define UTF8_MARK "\xef\xbb\xbf"

enum {
    MAX_LINES_BYTES = 64 << 10,
};

static bool too_large(const char *path, size_t limit, mb_error *error)
{
    bool megabytes = limit >= 1 << 20;
    return mb_fail(error, MB_BAD_INPUT, "%s is larger than the limit of %zu %s", path,
                   limit >> (megabytes ? 20 : 10), megabytes ? "MB" : "KB");
}

// Stops at the limit, which g_file_get_contents would not do on a pipe.
static bool read_bytes(FILE *file, const char *path, size_t limit, GString *bytes, mb_error *error)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit)
        return too_large(path, limit, error);
    char chunk[1 << 14];
    for (size_t size; bytes->len <= limit && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        g_string_append_len(bytes, chunk, (gssize)size);
    if (ferror(file))
        return mb_fail(error, MB_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    return bytes->len <= limit || too_large(path, limit, error);
}

// NULL unless the bytes are text.
static char *to_utf8(const GString *bytes)
{
    if (g_utf8_validate_len(bytes->str, bytes->len, NULL))
        return g_strdup(bytes->str + (g_str_has_prefix(bytes->str, UTF8_MARK) ? 3 : 0));
    if (g_str_has_prefix(bytes->str, UTF8_MARK))
        return NULL;
    bool wide =
        g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff");
    gsize length = 0;
    g_autofree char *text = g_convert(bytes->str, (gssize)bytes->len, "UTF-8",
                                      wide ? "UTF-16" : "WINDOWS-1252", NULL, &length, NULL);
    return text && strlen(text) == length ? g_steal_pointer(&text) : NULL;
}

static void unify_line_ends(char *text)
{
    char *to = text;
    for (; *text; text++)
        if (*text != '\r' || text[1] != '\n')
            *to++ = (char)(*text == '\r' ? '\n' : *text);
    *to = 0;
}

static char *read_text(FILE *file, const char *path, size_t limit, mb_error *error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    bool read = file ? read_bytes(file, path, limit, bytes, error)
                     : mb_fail(error, MB_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    if (file && file != stdin)
        (void)fclose(file);
    char *text = read ? to_utf8(bytes) : NULL;
    if (text)
        unify_line_ends(text);
    else if (read)
        mb_set_error(error, MB_BAD_INPUT, "%s is not a text file; save it as %s", path,
                     g_str_has_prefix(bytes->str, "PK") ? "CSV (UTF-8)" : "UTF-8 text");
    return text;
}

char *mb_read_text_file(const char *path, size_t limit, mb_error *error)
{
    return read_text(strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe"), path, limit, error);
}

// These files are read more than once, so a pipe will not do.
static bool check_file(const char *path, const char *advice, mb_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return mb_fail(error, MB_BAD_INPUT, "cannot open %s: %s; %s", path, g_strerror(errno),
                       advice);
    return S_ISREG(status.st_mode) ||
           mb_fail(error, MB_BAD_INPUT, "%s is not a file; %s", path, advice);
}

char **mb_read_lines(const char *path, const char *advice, mb_error *error)
{
    if (!check_file(path, advice, error))
        return NULL;
    g_autofree char *text = read_text(fopen(path, "rbe"), path, MAX_LINES_BYTES, error);
    if (!text)
        return NULL;
    // No-break spaces come with what is copied from a web page.
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\xc2\xa0", " ", 0);
    return g_strsplit_set(plain->str, "\n", -1);
}
