#include <stdlib.h>
#include <string.h>

#include "derby/names/cells.h"

enum {
    MOST_NAMES_IN_A_NOTE = 10,
};

typedef struct {
    const mb_table *table;
    mb_columns columns;
    mb_entrants *entrants;
    mb_text *notes;
    int without_tickets, without_name, without_count, with_separator; // rows
    mb_text name;                                                     // of the row in hand
} reader;

// "3", and "3.0" or "3,00" as a spreadsheet formats it. "1,000" could be either of two numbers.
static bool read_tickets(const char *cell, int *tickets, mb_error *error)
{
    const char *at = cell + (*cell == '+');
    unsigned long long number = 1;
    bool whole = !*cell || mb_take_whole(&at, MB_MAX_TICKETS, &number);
    *tickets = (int)number;
    return (whole && (!*at || mb_cell_is(at, "|.0|.00|,0|,00|"))) ||
           mb_fail(error, MB_BAD_INPUT,
                   "'%s' is not a number of tickets; use plain digits, 0 to %d", cell,
                   MB_MAX_TICKETS);
}

static void spell_name(reader *r, const mb_row *row)
{
    const mb_table *table = r->table;
    r->name.bytes.count = 0;
    if (r->columns.width > 1) {
        const char *surname = mb_cell_text(table, row, r->columns.surname);
        mb_text_add(&r->name, "%s%s%s", mb_cell_text(table, row, r->columns.name),
                    *surname ? " " : "", surname);
        return;
    }
    for (int i = 0; i < row->cell_count; i++) {
        if (r->name.bytes.count > 0)
            mb_text_add(&r->name, "%c", table->separator);
        if (r->name.bytes.count > 0 || *mb_cell_text(table, row, i))
            mb_text_add(&r->name, "%s",
                        table->text.bytes.items + table->cells.items[row->first_cell + i].raw);
    }
    r->with_separator += mb_filled_cells(table, row) > 1;
}

// A header that is repeated, or a last row that only sums the tickets.
static bool is_furniture(const reader *r, const mb_row *row)
{
    const mb_table *table = r->table;
    const char *name = mb_cell_text(table, row, r->columns.name);
    if (r->columns.header >= 0 && *name &&
        !strcmp(name, mb_cell_text(table, &table->rows.items[r->columns.header], r->columns.name)))
        return true;
    const char *sum = mb_cell_text(table, row, r->columns.tickets);
    unsigned long long number;
    return row == &table->rows.items[table->rows.count - 1] &&
           (!*name || mb_cell_is(name, "|total|totals|grand total|sum|summe|gesamt|")) &&
           mb_take_whole(&sum, MB_MAX_TICKETS, &number) && (int)number == r->entrants->tickets;
}

static bool read_row(reader *r, const mb_row *row, mb_error *error)
{
    if (is_furniture(r, row)) {
        mb_text_add(r->notes, "skipped row %d, a total or a second header\n", row->number);
        return true;
    }
    if (r->columns.width > 1 && row->cell_count > r->columns.width)
        return mb_fail(error, MB_BAD_INPUT,
                       "'%s' is past the last column; put quotes around a name with a '%c' in it",
                       mb_cell_text(r->table, row, row->cell_count - 1), r->table->separator);
    int tickets;
    const char *count = mb_cell_text(r->table, row, r->columns.tickets);
    if (!read_tickets(count, &tickets, error))
        return false;
    spell_name(r, row);
    if (r->name.failed)
        return mb_out_of_memory(error);
    if (tickets == 0) {
        r->without_tickets++;
        return true;
    }
    if (r->name.bytes.count == 0) {
        r->without_name++;
        return !*count || mb_fail(error, MB_BAD_INPUT, "the name is missing");
    }
    r->without_count += r->columns.tickets >= 0 && !*count;
    return mb_entrants_add(r->entrants, r->name.bytes.items, tickets, error);
}

static void note_layout(const reader *r)
{
    const mb_table *table = r->table;
    for (int i = 0; i < r->columns.header; i++) {
        const mb_row *row = &table->rows.items[i];
        mb_text_add(r->notes, "skipped row %d, which is above the header: %s\n", row->number,
                    mb_cell_text(table, row, 0));
    }
    if (r->columns.header < 0)
        return;
    const mb_row *header = &table->rows.items[r->columns.header];
    for (int i = 0; i < header->cell_count && r->columns.width > 1; i++)
        if (i != r->columns.name && i != r->columns.surname && i != r->columns.tickets &&
            *mb_cell_text(table, header, i))
            mb_text_add(r->notes, "the column '%s' is not used\n", mb_cell_text(table, header, i));
}

static void note_rows(const reader *r)
{
    if (r->without_tickets)
        mb_text_add(r->notes, "rows left out for having 0 tickets: %d\n", r->without_tickets);
    if (r->without_name)
        mb_text_add(r->notes, "rows left out for having no name: %d\n", r->without_name);
    if (r->without_count)
        mb_text_add(r->notes, "rows given 1 ticket for having no number: %d\n", r->without_count);
    if (r->with_separator)
        mb_text_add(r->notes, "rows read as one name with a '%c' in it: %d\n", r->table->separator,
                    r->with_separator);
    int repeated = 0;
    for (int i = 0; i < r->entrants->people.count; i++) {
        const mb_entrant *person = &r->entrants->people.items[i];
        if (person->mentions > 1 && repeated++ < MOST_NAMES_IN_A_NOTE)
            mb_text_add(r->notes,
                        "%s is repeated: listed %d times, so one person with %d tickets\n",
                        person->name, person->mentions, person->tickets);
    }
    if (repeated > MOST_NAMES_IN_A_NOTE)
        mb_text_add(r->notes, "%d more names are repeated\n", repeated - MOST_NAMES_IN_A_NOTE);
}

static bool read_rows(reader *r, mb_error *error)
{
    if (!mb_find_columns(r->table, &r->columns, error))
        return false;
    note_layout(r);
    for (int i = r->columns.header + 1; i < r->table->rows.count; i++) {
        const mb_row *row = &r->table->rows.items[i];
        mb_error cause;
        if (!read_row(r, row, &cause))
            return mb_fail(error, cause.status, "row %d: %s", row->number, cause.message);
    }
    return true;
}

static bool read_one_line(reader *r, const mb_row *row, mb_error *error)
{
    if (mb_is_lone_header(r->table))
        return true;
    for (int i = 0; i < row->cell_count; i++) {
        const char *name = mb_cell_text(r->table, row, i);
        if (*name && !mb_entrants_add(r->entrants, name, 1, error))
            return false;
    }
    return true;
}

bool mb_entrants_from_table(const mb_table *table, mb_entrants *entrants, mb_text *notes,
                            mb_error *error)
{
    if (table->text.failed)
        return mb_out_of_memory(error);
    if (table->too_large)
        return mb_fail(error, MB_BAD_INPUT,
                       "there are more than %d rows or columns, and the limit is %d tickets",
                       MB_MAX_TABLE_SIDE, MB_MAX_TICKETS);
    if (table->bad_row)
        return mb_fail(error, MB_BAD_INPUT, "row %d is not UTF-8 text", table->bad_row);
    reader r = {.table = table, .entrants = entrants, .notes = notes};
    bool read =
        table->rows.count == 1 ? read_one_line(&r, table->rows.items, error) : read_rows(&r, error);
    free(r.name.bytes.items);
    if (!read)
        return false;
    note_rows(&r);
    return entrants->people.count >= 2 ||
           mb_fail(error, MB_BAD_INPUT, "a race needs at least 2 different names, and there %s",
                   entrants->people.count ? "is 1" : "are none");
}
