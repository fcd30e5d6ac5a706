// Reads a module's text a word at a time. Errors start with the file and line.
#pragma once

#include "base/error.h"

typedef struct {
    double x, y;
} mb_pair;

typedef struct {
    const char *file, *at;
    int line; // from 1
    mb_error *error;
} mb_words;

// Fills the error and is false.
#define mb_words_fail(words, format, ...)                                                 \
    mb_fail((words)->error, MB_BAD_INPUT, "%s:%d: " format, (words)->file, (words)->line, \
            ##__VA_ARGS__)
// Says what should have come in place of the next word.
bool mb_words_expected(mb_words *words, const char *wanted);

mb_words mb_words_start(const char *file, const char *text, mb_error *error);
// True if only spaces or a comment are left.
bool mb_words_at_line_end(mb_words *words);
// False at the end of the text.
bool mb_words_next_line(mb_words *words);

// These three are false, and take nothing, if something else comes next.
bool mb_words_take(mb_words *words, const char *keyword);
bool mb_words_take_number(mb_words *words, double *number);
bool mb_words_take_pair(mb_words *words, mb_pair *pair);

// These three fail with an error, which calls the value `what`.
bool mb_words_number(mb_words *words, const char *what, double *number);
bool mb_words_pair(mb_words *words, const char *what, mb_pair *pair);
bool mb_words_count(mb_words *words, const char *what, int low, int high, int *count);
