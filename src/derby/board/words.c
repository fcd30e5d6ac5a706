#include "derby/board/words.h"

#include <string.h>

enum {
    LONGEST_QUOTE = 40, // bytes
    MOST_WHOLE_DIGITS = 4,
};

static bool ends_line(char letter)
{
    return !letter || letter == '\n' || letter == '\r';
}

static bool ends_word(char letter)
{
    return ends_line(letter) || letter == ' ' || letter == '\t' || letter == '#';
}

static const char *after_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t' || strncmp(at, "\xc2\xa0", 2) == 0)
        at += *at == '\xc2' ? 2 : 1;
    return at;
}

mb_words mb_words_start(const char *file, const char *text, mb_error *error)
{
    bool byte_order_mark = strncmp(text, "\xef\xbb\xbf", 3) == 0;
    return (mb_words){file, text + (byte_order_mark ? 3 : 0), 1, error};
}

bool mb_words_at_line_end(mb_words *words)
{
    words->at = after_spaces(words->at);
    return ends_word(*words->at);
}

bool mb_words_next_line(mb_words *words)
{
    while (!ends_line(*words->at))
        words->at++;
    if (!*words->at)
        return false;
    words->at += strncmp(words->at, "\r\n", 2) == 0 ? 2 : 1;
    words->line++;
    return true;
}

bool mb_words_expected(mb_words *words, const char *wanted)
{
    if (mb_words_at_line_end(words))
        return mb_words_fail(words, "expected %s, but the line ends", wanted);
    int length = 0;
    while (length < LONGEST_QUOTE && !ends_word(words->at[length]))
        length++;
    return mb_words_fail(words, "expected %s, not '%.*s'", wanted, length, words->at);
}

static bool take_up_to(mb_words *words, const char *end)
{
    if (!end || (!ends_word(*end) && after_spaces(end) == end))
        return false;
    words->at = end;
    return true;
}

bool mb_words_take(mb_words *words, const char *keyword)
{
    const char *at = after_spaces(words->at);
    for (; *keyword; keyword++, at++)
        if (*at != *keyword && *at != *keyword - 'a' + 'A')
            return false;
    return take_up_to(words, at);
}

// Returns the end of the number, or NULL. strtod would follow the locale, and wasm has none.
static const char *scan_number(const char *at, double *number)
{
    at = after_spaces(at);
    double sign = *at == '-' ? -1 : 1, value = 0, scale = 1;
    at += *at == '-' || *at == '+';
    int digits = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        value = value * 10 + (*at - '0');
        if (++digits > MOST_WHOLE_DIGITS)
            return NULL;
    }
    if (*at == '.')
        for (at++; *at >= '0' && *at <= '9'; at++, digits++)
            if (scale < 1e9) {
                value = value * 10 + (*at - '0');
                scale *= 10;
            }
    *number = sign * value / scale;
    return digits > 0 ? at : NULL;
}

bool mb_words_take_number(mb_words *words, double *number)
{
    return take_up_to(words, scan_number(words->at, number));
}

bool mb_words_take_pair(mb_words *words, mb_pair *pair)
{
    const char *at = scan_number(words->at, &pair->x);
    at = at ? after_spaces(at) : "";
    return *at == ',' && take_up_to(words, scan_number(at + 1, &pair->y));
}

bool mb_words_number(mb_words *words, const char *what, double *number)
{
    return mb_words_take_number(words, number) || mb_words_expected(words, what);
}

bool mb_words_pair(mb_words *words, const char *what, mb_pair *pair)
{
    return mb_words_take_pair(words, pair) || mb_words_expected(words, what);
}

bool mb_words_count(mb_words *words, const char *what, int low, int high, int *count)
{
    double number;
    if (!mb_words_number(words, what, &number))
        return false;
    *count = (int)number;
    return (*count == number && *count >= low && *count <= high) ||
           mb_words_fail(words, "%s must be a whole number from %d to %d", what, low, high);
}
