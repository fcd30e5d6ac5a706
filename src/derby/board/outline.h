// The corners of one prop, read from its line of a module's text.
#pragma once

#include "derby/board/library.h"
#include "derby/board/words.h"

typedef struct {
    mb_pair points[MB_MAX_MODULE_SEGMENTS + 1]; // a closed outline ends with its first
    int count;
} mb_outline;

// To the nearest thousandth, so that an arc or a copy meets a rail or a point exactly.
mb_pair mb_snap(mb_pair point);

// Points, arcs and curves, up to the first word that is none of them.
bool mb_read_path(mb_words *words, bool closed, mb_outline *outline);
// A regular polygon with a corner at the top.
bool mb_read_peg(mb_words *words, mb_outline *outline);
