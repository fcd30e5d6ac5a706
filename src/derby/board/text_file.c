#include "derby/board/text_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

// Stops at the limit, which g_file_get_contents would not do on a pipe or a huge file.
static bool read_bytes(const char *path, size_t limit, GString *bytes, mb_error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return mb_fail(error, MB_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    char chunk[1 << 14];
    for (size_t size; bytes->len <= limit && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        g_string_append_len(bytes, chunk, (gssize)size);
    int cause = ferror(file) ? errno : 0;
    if (file != stdin)
        (void)fclose(file);
    if (cause)
        return mb_fail(error, MB_BAD_INPUT, "cannot read %s: %s", path, g_strerror(cause));
    return bytes->len <= limit ||
           mb_fail(error, MB_BAD_INPUT, "%s is larger than the limit of %zu KB", path, limit >> 10);
}

static const char *encoding_of(const GString *bytes)
{
    if (g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff"))
        return "UTF-16";
    return g_utf8_validate_len(bytes->str, bytes->len, NULL) ? "UTF-8" : "WINDOWS-1252";
}

char *mb_read_text_file(const char *path, size_t limit, mb_error *error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!read_bytes(path, limit, bytes, error))
        return NULL;
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding_of(bytes), NULL, &length, NULL);
    if (!text || strlen(text) != length) {
        mb_set_error(error, MB_BAD_INPUT, "%s is not a text file; save it as %s", path,
                     g_str_has_prefix(bytes->str, "PK") ? "CSV (UTF-8)" : "UTF-8 text");
        return NULL;
    }
    return g_strdup(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
}
