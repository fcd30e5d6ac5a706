// Which row is the header, and which columns hold the names and the tickets.
#include "derby/names/cells.h"

#define NAME_WORDS "|name|names|namen|nom|nombre|nome|naam|navn|namn|名前|氏名|姓名|이름|Имя|имя|"
// These are also what people call themselves, so in a plain list only the first row can be one.
#define PERSON_WORDS                                                                          \
    "|entrant|entrants|participant|participants|player|players|student|students|user|users|"  \
    "username|usernames|nickname|handle|viewer|viewers|person|people|contestant|contestants|" \
    "racer|racers|member|members|attendee|attendees|teilnehmer|"
#define FULL_NAME "|full name|fullname|display name|displayname|user name|your name|"
#define FIRST_NAME "|first name|firstname|first|given name|forename|vorname|prénom|"
#define SURNAME "|last name|lastname|last|surname|family name|nachname|"
#define TICKET_WORDS "|tickets|entries|chances|lose|billets|boletos|"
#define TICKET_TITLES "|count|qty|quantity|weight|marbles|anzahl|ticket count|ticket(s)|"

enum {
    MOST_TITLE_ROWS = 10,
    MOST_TITLE_ROWS_IN_A_LIST = 3, // where a title looks just like a name
};

typedef bool cell_test(const char *cell, const char *words);

static int find(const mb_table *table, const mb_row *row, cell_test *test, const char *words)
{
    for (int i = 0; i < row->cell_count; i++)
        if (test(mb_cell_text(table, row, i), words))
            return i;
    return -1;
}

static int find_tickets(const mb_table *table, const mb_row *row)
{
    int column = find(table, row, mb_cell_has_word, TICKET_WORDS);
    return column >= 0 ? column : find(table, row, mb_cell_is, TICKET_TITLES);
}

static void find_names(const mb_table *table, const mb_row *row, mb_columns *columns)
{
    int first = find(table, row, mb_cell_is, FIRST_NAME),
        last = find(table, row, mb_cell_is, SURNAME);
    if ((columns->name = find(table, row, mb_cell_is, FULL_NAME)) >= 0)
        return;
    int plain = find(table, row, mb_cell_is, NAME_WORDS);
    // Beside a first name or a surname, "name" is the other of the two.
    if ((first >= 0) + (last >= 0) + (plain >= 0) >= 2) {
        columns->name = first >= 0 ? first : plain;
        columns->surname = last >= 0 ? last : plain;
        return;
    }
    columns->name = plain >= 0 ? plain : find(table, row, mb_cell_is, PERSON_WORDS);
    if (columns->name < 0)
        columns->name = find(table, row, mb_cell_has_word, NAME_WORDS "username|nickname|handle|");
}

static bool is_list_header(const char *cell, int index)
{
    return (index <= MOST_TITLE_ROWS_IN_A_LIST && mb_cell_is(cell, NAME_WORDS)) ||
           (index == 0 && (mb_cell_is(cell, PERSON_WORDS) || mb_cell_is(cell, FULL_NAME) ||
                           mb_cell_is(cell, "|first name|")));
}

static int first_filled(const mb_table *table, const mb_row *row, int except)
{
    int column = 0;
    while (column < row->cell_count && (column == except || !*mb_cell_text(table, row, column)))
        column++;
    return column;
}

static bool has_number(const mb_table *table, const mb_row *row)
{
    for (int i = 0; i < row->cell_count; i++)
        if (mb_looks_like_number(mb_cell_text(table, row, i)))
            return true;
    return false;
}

static bool find_wide_header(const mb_table *table, mb_columns *columns)
{
    for (int i = 0; i + 1 < table->rows.count && i <= MOST_TITLE_ROWS; i++) {
        const mb_row *row = &table->rows.items[i];
        int filled = mb_filled_cells(table, row);
        if (filled < 2 || has_number(table, row))
            continue;
        mb_columns found = {i, row->cell_count, -1, -1, find_tickets(table, row)};
        find_names(table, row, &found);
        if (found.name < 0 && found.tickets >= 0 && filled == 2)
            found.name = first_filled(table, row, found.tickets);
        if (found.name >= 0 && found.name != found.tickets) {
            *columns = found;
            return true;
        }
    }
    return false;
}

static int find_list_header(const mb_table *table)
{
    for (int i = 0; i < table->rows.count && i <= MOST_TITLE_ROWS_IN_A_LIST; i++) {
        const mb_row *row = &table->rows.items[i];
        int column = row->cell_count - 1;
        if (mb_filled_cells(table, row) == 1 && is_list_header(mb_cell_text(table, row, column), i))
            return i;
    }
    return -1;
}

static bool is_numbered(const mb_table *table, const mb_row *row, int expected)
{
    const char *cell = mb_cell_text(table, row, 0);
    unsigned long long number;
    return row->cell_count == 2 && mb_take_whole(&cell, MB_MAX_TICKETS, &number) &&
           (int)number == expected;
}

// With no header, a list is names, names and tickets, or names counted off from 1.
static bool guess_columns(const mb_table *table, mb_columns *columns, mb_error *error)
{
    int numbered = 0, wordy = 0;
    const mb_row *counted = NULL, *example = NULL;
    for (int i = 0; i < table->rows.count; i++) {
        const mb_row *row = &table->rows.items[i];
        int filled = mb_filled_cells(table, row);
        numbered += is_numbered(table, row, i + 1);
        if (filled == 2 && mb_looks_like_number(mb_cell_text(table, row, row->cell_count - 1)))
            counted = counted ? counted : row;
        else if (filled >= 2 && wordy++ == 0)
            example = row;
    }
    if (!counted && numbered == table->rows.count) {
        *columns = (mb_columns){-1, 2, 1, -1, -1};
        return true;
    }
    // A few names with a comma in them, such as "King, Jr.", are still a plain list.
    bool plain = !counted && (columns->header >= 0 ||
                              (table->separator != '\t' && 2 * wordy < table->rows.count));
    if (example && !plain) {
        int first = first_filled(table, example, -1);
        return mb_fail(error, MB_BAD_INPUT,
                       "row %d has both '%s' and '%s', and no header says which is the name; start "
                       "with a row that calls the columns Name and Tickets, or with just Name if "
                       "each whole row is one",
                       example->number, mb_cell_text(table, example, first),
                       mb_cell_text(table, example, first_filled(table, example, first)));
    }
    if (counted)
        *columns = (mb_columns){columns->header, counted->cell_count,
                                first_filled(table, counted, -1), -1, counted->cell_count - 1};
    return true;
}

bool mb_is_lone_header(const mb_table *table)
{
    return find(table, table->rows.items, mb_cell_is, NAME_WORDS) >= 0 &&
           find_tickets(table, table->rows.items) >= 0;
}

bool mb_find_columns(const mb_table *table, mb_columns *columns, mb_error *error)
{
    *columns = (mb_columns){-1, 1, 0, -1, -1};
    if (!find_wide_header(table, columns)) {
        for (int i = 0; i < table->rows.count && i <= MOST_TITLE_ROWS_IN_A_LIST; i++)
            if (find(table, &table->rows.items[i], mb_cell_is, "|tickets|") >= 0)
                return mb_fail(error, MB_BAD_INPUT,
                               "row %d has a Tickets column, but no Name column",
                               table->rows.items[i].number);
        columns->header = find_list_header(table);
        return guess_columns(table, columns, error);
    }
    const mb_row *header = &table->rows.items[columns->header];
    return columns->tickets >= 0 || find(table, header, mb_cell_is, "|ticket|entry|") < 0 ||
           mb_fail(error, MB_BAD_INPUT,
                   "row %d: a column called Ticket or Entry could hold counts or serial numbers; "
                   "call it Tickets or Serial",
                   header->number);
}
