#include "derby/draw/names_file.h"

#include <csv.h>
#include <glib.h>
#include <string.h>
#include <uninorm.h>

#include "derby/names/table.h"
#include "text/text_file.h"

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

bool mb_read_names(const char *path, mb_entrants *entrants, mb_text *notes, mb_error *error)
{
    g_autofree char *text = mb_read_text_file(path, MB_MAX_NAMES_BYTES, error);
    if (!text)
        return false;
    // GLib's call for this takes time as the square of the length.
    g_autofree char *composed =
        (char *)u8_normalize(UNINORM_NFC, (uint8_t *)text, strlen(text) + 1, NULL, &(size_t){0});
    g_clear_pointer(&text, g_free);
    if (!composed)
        return mb_out_of_memory(error);
    mb_table table = {0};
    mb_error cause;
    bool read =
        split(composed, &table, &cause) && mb_entrants_from_table(&table, entrants, notes, &cause);
    mb_table_clear(&table);
    return read || mb_fail(error, cause.status, "%s: %s", path, cause.message);
}
