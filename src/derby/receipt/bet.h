// What a six-marble race pays in each mode. The product handles no money: these are multipliers.
#pragma once

#include "derby/kernel/race.h"

typedef struct {
    int picks;  // marbles that the player names
    int odds;   // a pick wins one race in this many
    int payout; // hundredths of the stake, unless the user sets another
} mb_bet;

extern const mb_bet mb_bets[MB_MODE_COUNT];

// The pick that a seed's book carries. It is drawn apart from the race.
void mb_book_pick(uint64_t seed, mb_mode mode, int pick[2]);
bool mb_pick_wins(mb_mode mode, const int *pick, const int *order);
