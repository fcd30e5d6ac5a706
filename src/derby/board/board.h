// A tower: every module of a library, stacked between rails at x = 0 and x = MB_BOARD_WIDTH.
#pragma once

#include "base/random.h"
#include "derby/board/library.h"

// From the finish line down to where marbles leave the board.
#define MB_RUN_OUT 6.0f

typedef struct {
    const mb_library *library;
    int order[MB_MAX_MODULES];  // the modules, from the top down
    float tops[MB_MAX_MODULES]; // y of each module's top, by its index in the library
    // The first module starts at y = 0, and marbles start above it.
    float top;    // y where the rails start, over the highest marble
    float finish; // y of the line, at the bottom of the last module
    float bottom; // y where the rails end
} mb_board;

// `top` is left at 0, for the race to raise.
void mb_board_shuffle(mb_board *board, const mb_library *library, mb_random *random);

// A segment keeps its index in the library on every board.
static inline mb_segment mb_board_segment(const mb_board *board, int index)
{
    mb_segment segment = board->library->segments.items[index];
    segment.a.y += board->tops[segment.module];
    segment.b.y += board->tops[segment.module];
    return segment;
}
