#include <string.h>

#include "derby/names/table.h"
#include "page/wasm/page.h"

static mb_table table;

int page_begin_table(const char *text)
{
    mb_table_clear(&table);
    if (strlen(text) > MB_MAX_NAMES_BYTES)
        return mb_fail(&page_error, MB_BAD_INPUT, "the list is larger than the limit of %d MB",
                       MB_MAX_NAMES_BYTES >> 20);
    mb_dialect dialect = mb_names_dialect(text);
    table.separator = dialect.separator;
    return dialect.quoted ? dialect.separator : -dialect.separator;
}

void page_add_cell(const char *cell)
{
    mb_table_add_cell(&table, cell, (int)strlen(cell));
}

void page_end_row(void)
{
    mb_table_end_row(&table);
}

char *page_read_table(page_meet *meet)
{
    mb_entrants *entrants = &meet->draw.card.entrants;
    mb_text notes = {0}, json = {0};
    bool read = mb_entrants_from_table(&table, entrants, &notes, &page_error);
    mb_table_clear(&table);
    page_add_text(&json, "{\"notes\":", &notes);
    mb_text_add(&json, ",\"people\":%d,\"tickets\":%d", entrants->people.count, entrants->tickets);
    char *summary = page_finish(&json, "}");
    if (read)
        return summary;
    page_release(summary);
    return NULL;
}
