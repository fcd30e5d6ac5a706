#include "derby/receipt/bet.h"

#include "derby/board/hash.h"

const mb_bet mb_bets[] = {
    [MB_MODE_WIN] = {1, 6, 580},
    [MB_MODE_PLACE] = {1, 2, 190},
    [MB_MODE_EXACTA] = {2, 30, 2900},
};

void mb_book_pick(uint64_t seed, mb_mode mode, int pick[2])
{
    // The race's own stream starts from the mode alone, and the heats' from one count more.
    mb_random random = {mb_hash_bits(2 * MB_MODE_COUNT + mode, seed)};
    pick[0] = mb_random_below(&random, MB_RACE_DEFAULT_MARBLES);
    pick[1] = mb_random_below(&random, MB_RACE_DEFAULT_MARBLES - 1);
    pick[1] += pick[1] >= pick[0];
}

bool mb_pick_wins(mb_mode mode, const int *pick, const int *order)
{
    if (mode == MB_MODE_PLACE)
        return pick[0] == order[0] || pick[0] == order[1] || pick[0] == order[2];
    return pick[0] == order[0] && (mode == MB_MODE_WIN || pick[1] == order[1]);
}
