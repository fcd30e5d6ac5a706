// What writing and reading a draw's texts share.
#pragma once

#include "derby/receipt/receipt.h"

// Up to its ending.
int mb_line_length(const char *text);
// Each line tidied and ending in \n, with no empty ones. The caller frees it.
char *mb_tidy_lines(const char *text, mb_error *error);
// Fails with the first line of `found` that is not as in `expected`. Both are tidy.
bool mb_compare_lines(const char *found, const char *expected, mb_error *error);
// Copies 64 hex digits in lower case. False if the text is anything else, spaces aside.
bool mb_read_digest(const char *text, mb_digest digest);
// Sets the source, round and time. `source` is NULL for drand.
bool mb_draw_set_source(mb_fair_draw *draw, const char *source, int64_t time, mb_error *error);
