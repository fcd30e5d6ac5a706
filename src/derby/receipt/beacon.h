// The public value that a draw waits for: a round of drand's quicknet, or one the host names.
#pragma once

#include <stdint.h>

#include "derby/names/text.h"

#define MB_DRAND_SOURCE "drand quicknet round "
// Times are seconds since 1970 UTC, from drand's first round to the end of the year 9999.
#define MB_EARLIEST_TIME 1692803367LL
#define MB_LATEST_TIME 253402300799LL

enum {
    MB_MAX_SOURCE_BYTES = 300,
    MB_MAX_VALUE_BYTES = 300,
};

// The first round at or after a time, and the time of a round.
int64_t mb_drand_round(int64_t time);
int64_t mb_drand_time(int64_t round);
void mb_text_add_drand_address(mb_text *text, int64_t round);
// As 2031-05-04 18:00:00 UTC.
void mb_text_add_time(mb_text *text, int64_t time);

// Each way to spell a value would give the host another seed to choose from, so there is one:
// ASCII letters in lower case and digits, with single spaces and no zeros before a number.
// A drand value is 64 hex digits, alone or inside drand's JSON, which must be of that `round`.
// `round` is 0 for another source.
bool mb_spell_value(const char *typed, int64_t round, char value[MB_MAX_VALUE_BYTES + 1],
                    mb_error *error);
