// Readers of one setting's value. Each leaves its result as it is if the key is left out.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "episode/settings.h"

// Says that the key cannot have its value, and then the advice. Always false.
bool mb_refuse(const mb_settings *settings, mb_key key, mb_error *error, const char *advice, ...)
    __attribute__((format(printf, 4, 5)));

// NULL if it is empty too, so that an option can take away what episode.ini sets.
static inline const char *mb_text_of(const mb_settings *settings, mb_key key)
{
    return settings->values[key] && *settings->values[key] ? settings->values[key] : NULL;
}

bool mb_read_whole(const mb_settings *settings, mb_key key, uint64_t low, uint64_t high,
                   uint64_t *number, mb_error *error);
bool mb_read_count(const mb_settings *settings, mb_key key, int low, int high, int *count,
                   mb_error *error);
// The value may end with the `unit`. One in "s" may also be written as minutes:seconds.
bool mb_read_number(const mb_settings *settings, mb_key key, double low, double high,
                    const char *unit, double *number, mb_error *error);
bool mb_read_switch(const mb_settings *settings, mb_key key, bool *on, mb_error *error);

// The same for a piece of a value.
bool mb_parse_number(const char *text, double low, double high, const char *unit, double *number);
