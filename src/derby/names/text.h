// A growing string, for code that also builds to WebAssembly. A zeroed one is empty.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct {
    MB_ARRAY(char) bytes; // a zero byte follows them
    bool failed;          // memory ran out, and further additions are dropped
} mb_text;

void mb_text_add(mb_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void mb_text_add_bytes(mb_text *text, const char *bytes, int count);
// Adds the text with each run of spaces and control characters as one space, and none at either
// end. Marks that are invisible or turn text around are dropped. False unless it is UTF-8.
bool mb_text_add_tidied(mb_text *tidy, const char *text);
// Returns the string, for the caller to free, and leaves the text empty.
char *mb_text_finish(mb_text *text, mb_error *error);

// The rest of `text` if it starts with `prefix`, or else NULL.
const char *mb_after(const char *text, const char *prefix);
// Reads decimal digits and moves past them. False if there are none, or they pass `limit`.
bool mb_take_whole(const char **text, unsigned long long limit, unsigned long long *number);

static inline bool mb_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline char mb_ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}
