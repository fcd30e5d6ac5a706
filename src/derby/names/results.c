#include <string.h>

#include "derby/names/contest.h"

// A spreadsheet takes a cell that starts with = + - or @ as a formula, quoted or not, and one that
// starts with an apostrophe as text.
static void add_name(mb_text *csv, const char *name)
{
    mb_text_add(csv, "\"%s", strchr("=+-@", *name) ? "'" : "");
    for (; *name; name++)
        mb_text_add_bytes(csv, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    mb_text_add(csv, "\"");
}

char *mb_results_csv(const mb_contest *contest, mb_error *error)
{
    const mb_card *card = contest->card;
    mb_text csv = {0};
    mb_text_add(&csv, MB_RESULTS_CSV_START);
    for (int place = 0; place < card->entrants.people.count; place++) {
        const mb_entrant *person = &card->entrants.people.items[contest->order[place]];
        mb_text_add(&csv, "%d,", place + 1);
        add_name(&csv, person->name);
        mb_text_add(&csv, ",%d,%s,%s,%.3f\r\n", person->tickets, mb_place_title(card, place),
                    place < contest->finalists ? "final" : "heat", contest->times[place]);
    }
    return mb_text_finish(&csv, error);
}
