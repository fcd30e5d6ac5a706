#include "derby/draw/names_file.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

#include "derby/names/table.h"
#include "text/text_file.h"

enum {
    FIRST_COMBINING_BYTE = 0xcc, // characters that start lower, up to U+02FF, are all composed
    LONGEST_RUN = 4 * MB_MAX_NAME_BYTES,
};

static void take_cell(void *bytes, size_t count, void *table)
{
    mb_table_add_cell(table, bytes, (int)count);
}

static void end_row(int ending, void *table)
{
    (void)ending;
    mb_table_end_row(table);
}

static int never_space(unsigned char letter)
{
    (void)letter;
    return false;
}

static bool split(const char *text, mb_table *table, mb_error *error)
{
    mb_dialect dialect = mb_names_dialect(text);
    table->separator = dialect.separator;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, dialect.separator);
    csv_set_quote(&parser, dialect.quoted ? '"' : 0);
    csv_set_space_func(&parser, never_space);
    size_t length = strlen(text);
    csv_set_blk_size(&parser, length + 1); // it would grow a long cell in small steps
    bool parsed = csv_parse(&parser, text, length, take_cell, end_row, table) == length &&
                  csv_fini(&parser, take_cell, end_row, table) == 0;
    csv_free(&parser);
    return parsed || mb_out_of_memory(error);
}

static bool is_ascii(char letter)
{
    return (unsigned char)letter < 0x80;
}

// GLib takes time as the square of the length to compose text, so it gets one run of accented or
// foreign letters at a time. No run of a name is as long as those that are left as they are.
static char *compose(const char *text)
{
    GString *composed = g_string_sized_new(strlen(text));
    for (const char *end; *text; text = end) {
        bool may_combine = false;
        for (end = text + is_ascii(*text); !is_ascii(*end); end++)
            may_combine |= (unsigned char)*end >= FIRST_COMBINING_BYTE;
        if (end == text + 1) {
            g_string_append_c(composed, *text);
            continue;
        }
        g_autofree char *run = may_combine && end - text <= LONGEST_RUN
                                   ? g_utf8_normalize(text, end - text, G_NORMALIZE_NFC)
                                   : NULL;
        g_string_append_len(composed, run ? run : text, run ? -1 : end - text);
    }
    return g_string_free(composed, FALSE);
}

bool mb_read_names(const char *path, mb_entrants *entrants, mb_text *notes, mb_error *error)
{
    g_autofree char *text = mb_read_text_file(path, MB_MAX_NAMES_BYTES, error);
    if (!text)
        return false;
    g_autofree char *composed = compose(text);
    g_clear_pointer(&text, g_free);
    mb_table table = {0};
    mb_error cause;
    bool read =
        split(composed, &table, &cause) && mb_entrants_from_table(&table, entrants, notes, &cause);
    mb_table_clear(&table);
    return read || mb_fail(error, cause.status, "%s: %s", path, cause.message);
}
