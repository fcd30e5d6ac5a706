#include "derby/names/cells.h"

#include <stdlib.h>
#include <string.h>

void mb_table_add_cell(mb_table *table, const char *bytes, int count)
{
    table->too_large |= table->open_cells == MB_MAX_TABLE_SIDE;
    if (table->too_large)
        return;
    mb_text *text = &table->text;
    mb_cell cell = {.raw = text->bytes.count};
    mb_text_add_bytes(text, count ? bytes : "", count);
    mb_text_add_bytes(text, "", 1);
    cell.tidy = text->bytes.count;
    // With room made first, the raw cell stays where it is while it is tidied.
    text->failed = text->failed || !mb_reserve(&text->bytes, cell.tidy + count + 2) ||
                   !mb_push(&table->cells, cell);
    if (text->failed)
        return;
    if (!mb_text_add_tidied(text, text->bytes.items + cell.raw) && !table->bad_row)
        table->bad_row = table->rows_ended + 1;
    mb_text_add_bytes(text, "", 1);
    table->open_cells++;
}

void mb_table_end_row(mb_table *table)
{
    if (table->too_large)
        return;
    mb_row row = {++table->rows_ended, table->cells.count - table->open_cells, table->open_cells};
    while (row.cell_count > 0 && !*mb_cell_text(table, &row, row.cell_count - 1))
        row.cell_count--;
    table->cells.count = row.first_cell + row.cell_count;
    table->open_cells = 0;
    // Excel's own way to name the separator, and the fence that a chat puts around a list.
    const char *first = mb_cell_text(table, &row, 0);
    bool markup = (row.number == 1 && mb_cell_is(first, "|sep=|")) || mb_after(first, "```");
    if (row.cell_count > 0 && !markup)
        table->text.failed |= !mb_push(&table->rows, row);
    table->too_large = table->rows.count > MB_MAX_TABLE_SIDE;
}

void mb_table_clear(mb_table *table)
{
    free(table->rows.items);
    free(table->cells.items);
    free(table->text.bytes.items);
    *table = (mb_table){0};
}

const char *mb_cell_text(const mb_table *table, const mb_row *row, int column)
{
    return column >= 0 && column < row->cell_count
               ? table->text.bytes.items + table->cells.items[row->first_cell + column].tidy
               : "";
}

int mb_filled_cells(const mb_table *table, const mb_row *row)
{
    int count = 0;
    for (int i = 0; i < row->cell_count; i++)
        count += *mb_cell_text(table, row, i) != 0;
    return count;
}

bool mb_looks_like_number(const char *cell)
{
    bool digits = false;
    for (; *cell; cell++) {
        digits |= mb_is_digit(*cell);
        if (!mb_is_digit(*cell) && !strchr("+-.,", *cell))
            return false;
    }
    return digits;
}

static bool is_listed(const char *text, int length, const char *words)
{
    for (const char *bar = words; bar[1]; bar = strchr(bar + 1, '|')) {
        int same = 0;
        while (same < length && bar[1 + same] != '|' &&
               bar[1 + same] == (text[same] == '_' ? ' ' : mb_ascii_lower(text[same])))
            same++;
        if (same == length && bar[1 + same] == '|')
            return true;
    }
    return false;
}

bool mb_cell_is(const char *cell, const char *words)
{
    int length = (int)strlen(cell);
    return is_listed(cell, length - (length > 0 && cell[length - 1] == ':'), words);
}

bool mb_cell_has_word(const char *cell, const char *words)
{
    while (*cell) {
        int length = 0;
        while (cell[length] && !strchr(" _-/()?:#*.", cell[length]))
            length++;
        if (is_listed(cell, length, words))
            return true;
        cell += length ? length : 1;
    }
    return false;
}
