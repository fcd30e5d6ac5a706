// From entrants to winners: one race, or heats and a final when there are too many tickets.
// Tickets are dealt to heats by the seed, so each has the same chance of every place.
#pragma once

#include "derby/kernel/race.h"
#include "derby/names/entrants.h"

// The largest whole number that JSON and JavaScript hold exactly.
#define MB_MAX_SEED ((1ULL << 53) - 1)

// All that decides a contest, besides the kernel and the board.
typedef struct {
    mb_entrants entrants;
    uint64_t seed;
    mb_mode mode;
    int winners; // how many people win, from 1
} mb_card;

bool mb_card_check(const mb_card *card, mb_error *error);
// As many as there are winners, if there are people enough.
int mb_card_alternates(const mb_card *card);
// "winner", "alternate" or "", for a place from 0.
const char *mb_place_title(const mb_card *card, int place);

typedef struct {
    const mb_card *card;
    int heats; // 0 for a single race. The final is race number `heats`.

    // Known once the final is recorded.
    int *order;      // each person once, by their best marble: winners, alternates, the rest
    double *times;   // s, by place in `order`: of that marble, in the last race that it ran
    int finalists;   // how many of `order` were in the final
    double duration; // s, until the final's last marble crossed the line
    uint64_t hash;   // of every race

    // Private.
    int *owners;      // of the tickets as dealt: each heat's, and then the final's
    int *finishers;   // the same, in the order in which they finished
    double *finishes; // their times
    uint64_t *hashes; // by race
    int advancing;    // from each heat
} mb_contest;

// The card must outlive the contest.
mb_contest *mb_contest_create(const mb_card *card, mb_error *error);
void mb_contest_destroy(mb_contest *contest);

// Run each race from its setup and record it: the heats in any order, and then the final.
mb_race_setup mb_contest_setup(const mb_contest *contest, int race);
bool mb_contest_record(mb_contest *contest, int race, const mb_race_result *result,
                       mb_error *error);
// The index among the card's people of a marble's owner. For the final, it needs the heats.
int mb_contest_owner(const mb_contest *contest, int race, int marble);

// Excel needs the byte order mark to read UTF-8.
#define MB_RESULTS_CSV_START "\xef\xbb\xbfplace,name,tickets,result,race,time_s\r\n"
// The results as CSV for a spreadsheet, in which no name can be a formula. The caller frees it.
char *mb_results_csv(const mb_contest *contest, mb_error *error);
