#include "derby/board/board.h"

// Modules are stacked in the order of a random key from the range of their place.
static const float key_ranges[][2] = {
    [MB_PLACE_ANY] = {0, 2},
    [MB_PLACE_TOP] = {-1, 0},
    [MB_PLACE_UPPER] = {0, 1},
    [MB_PLACE_LOWER] = {1, 2},
};

void mb_board_shuffle(mb_board *board, const mb_library *library, mb_random *random)
{
    *board = (mb_board){.library = library};
    float keys[MB_MAX_MODULES];
    for (int module = 0; module < library->modules.count; module++) {
        const float *range = key_ranges[library->modules.items[module].place];
        keys[module] = mb_random_between(random, range[0], range[1]);
        int at = module;
        for (; at > 0 && keys[board->order[at - 1]] > keys[module]; at--)
            board->order[at] = board->order[at - 1];
        board->order[at] = module;
    }
    for (int i = 0; i < library->modules.count; i++) {
        board->tops[board->order[i]] = board->finish;
        board->finish += library->modules.items[board->order[i]].height;
    }
    board->bottom = board->finish + MB_RUN_OUT;
}
