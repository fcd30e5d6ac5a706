// From a list as people type or save it to entrants. The caller brings the CSV library:
//   1. Decode the text to UTF-8 in NFC, with every line ending as \n.
//   2. Ask mb_names_dialect how to split it.
//   3. Add each cell as it is, spaces and all, and end each row, empty ones too.
//   4. Call mb_entrants_from_table.
#pragma once

#include "derby/names/entrants.h"

enum {
    MB_MAX_NAMES_BYTES = 16 << 20,
    MB_MAX_TABLE_SIDE = 2 * MB_MAX_TICKETS, // rows with something in them, or cells in a row
};

typedef struct {
    char separator; // a tab, a semicolon or a comma
    bool quoted;    // if not, a double quote is a letter like any other
} mb_dialect;

mb_dialect mb_names_dialect(const char *text);

typedef struct {
    int number;                 // from 1, counting empty rows
    int first_cell, cell_count; // up to the last that is not empty
} mb_row;

typedef struct {
    int raw, tidy; // where in the table's text
} mb_cell;

// Start it zeroed, but for the separator. Only rows with something in them are kept.
typedef struct {
    char separator;
    MB_ARRAY(mb_row) rows;
    MB_ARRAY(mb_cell) cells;
    mb_text text;
    int rows_ended, open_cells;
    int bad_row;    // the first that is not UTF-8
    bool too_large; // and so the rest was dropped
} mb_table;

// If memory runs out, mb_entrants_from_table says so.
void mb_table_add_cell(mb_table *table, const char *bytes, int count);
void mb_table_end_row(mb_table *table);
void mb_table_clear(mb_table *table);

// Fills an empty list. `notes` gains a line for each thing that the user should know: rows that
// were skipped, the columns that were used, and repeated names. Errors give the row.
bool mb_entrants_from_table(const mb_table *table, mb_entrants *entrants, mb_text *notes,
                            mb_error *error);
