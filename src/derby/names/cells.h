// Reading a table's cells, and finding its columns.
#pragma once

#include "derby/names/table.h"

// Tidied, and "" for a column that the row does not have, -1 included.
const char *mb_cell_text(const mb_table *table, const mb_row *row, int column);
int mb_filled_cells(const mb_table *table, const mb_row *row);
// Digits, with any sign, points and commas.
bool mb_looks_like_number(const char *cell);
// `words` is in lower case, with a bar before and after each one: "|name|names|".
bool mb_cell_is(const char *cell, const char *words);
bool mb_cell_has_word(const char *cell, const char *words);

typedef struct {
    int header;                 // index in the table's rows, or -1
    int width;                  // cells in a row; with 1, a separator is part of the name
    int name, surname, tickets; // columns, or -1
} mb_columns;

// Whether a table's only row is a header, and not a list on one line.
bool mb_is_lone_header(const mb_table *table);
bool mb_find_columns(const mb_table *table, mb_columns *columns, mb_error *error);
