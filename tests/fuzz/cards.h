// What holds for the entrants of any list, link or receipt that is accepted.
#pragma once

#include "derby/receipt/link.h"
#include "fuzzing.h"

// The seeds name this board, which a change to the built-in modules leaves alone.
static inline const mb_library *fuzz_library(void)
{
    static mb_library *library;
    mb_error error;
    if (!library)
        library =
            mb_library_create(&(mb_module_text){"peg", "height 3\npeg 6,1.5 0.3 3"}, 1, &error);
    require_ok(library, error);
    return library;
}

static inline void require_same_entrants(const mb_entrants *a, const mb_entrants *b)
{
    require(a->people.count == b->people.count && a->tickets == b->tickets);
    for (int i = 0; i < a->people.count; i++) {
        g_assert_cmpstr(a->people.items[i].name, ==, b->people.items[i].name);
        require(a->people.items[i].tickets == b->people.items[i].tickets);
    }
}

static inline void require_tidy_names(const mb_entrants *entrants)
{
    int tickets = 0;
    for (int i = 0; i < entrants->people.count; i++) {
        const char *name = entrants->people.items[i].name;
        size_t length = strlen(name);
        require(length >= 1 && length <= MB_MAX_NAME_BYTES && g_utf8_validate(name, -1, NULL));
        require(name[0] != ' ' && name[length - 1] != ' ');
        for (const char *at = name; *at; at = g_utf8_next_char(at))
            require(!g_unichar_iscntrl(g_utf8_get_char(at)));
        require(entrants->people.items[i].tickets >= 1);
        tickets += entrants->people.items[i].tickets;
    }
    require(tickets == entrants->tickets && tickets <= MB_MAX_TICKETS);
}

static inline void require_link_carries(const mb_card *card)
{
    mb_error error;
    mb_card copy = {0};
    g_autofree char *link = mb_link_write(card, fuzz_library(), "race.html", &error);
    require_ok(link && mb_link_read(link, fuzz_library(), &copy, &error), error);
    require(copy.seed == card->seed && copy.mode == card->mode && copy.winners == card->winners);
    require_same_entrants(&card->entrants, &copy.entrants);
    mb_entrants_clear(&copy.entrants);
}

// A contest in which marbles finish in their order, since real races are too slow to fuzz with.
static inline mb_contest *walk_over(const mb_card *card)
{
    static mb_race_result result;
    mb_error error;
    mb_contest *contest = mb_contest_create(card, &error);
    require_ok(contest, error);
    for (int race = 0; race <= contest->heats; race++) {
        result.finished = mb_contest_setup(contest, race).marbles;
        require(result.finished >= MB_RACE_MIN_MARBLES && result.finished <= MB_RACE_MAX_MARBLES);
        for (int place = 0; place < result.finished; place++)
            result.order[place] = place;
        require_ok(mb_contest_record(contest, race, &result, &error), error);
    }
    bool *ranked = g_new0(bool, card->entrants.people.count);
    for (int place = 0; place < card->entrants.people.count; place++) {
        require(!ranked[contest->order[place]]);
        ranked[contest->order[place]] = true;
    }
    g_free(ranked);
    return contest;
}

// Enough for heats, and still quick.
static inline bool is_small(const mb_card *card)
{
    return card->entrants.tickets <= 4 * MB_RACE_MAX_MARBLES;
}
