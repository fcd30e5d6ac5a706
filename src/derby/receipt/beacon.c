#include "derby/receipt/beacon.h"

#include <string.h>

#define DRAND_CHAIN "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"

enum {
    DRAND_PERIOD = 3, // s
    DRAND_DIGITS = 64,
    DAY = 24 * 60 * 60,
};

int64_t mb_drand_round(int64_t time)
{
    return (time - MB_EARLIEST_TIME + DRAND_PERIOD - 1) / DRAND_PERIOD + 1;
}

int64_t mb_drand_time(int64_t round)
{
    return MB_EARLIEST_TIME + (round - 1) * DRAND_PERIOD;
}

void mb_text_add_drand_address(mb_text *text, int64_t round)
{
    mb_text_add(text, "https://api.drand.sh/" DRAND_CHAIN "/public/%lld", (long long)round);
}

static int days_in(int year, int month)
{
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + leap : 30 + (month + month / 8) % 2;
}

// WebAssembly has no gmtime.
void mb_text_add_time(mb_text *text, int64_t time)
{
    int year = 1970, month = 1, day = (int)(time / DAY), second = (int)(time % DAY);
    while (day >= days_in(year, month)) {
        day -= days_in(year, month);
        year += month == 12;
        month = month % 12 + 1;
    }
    mb_text_add(text, "%d-%02d-%02d %02d:%02d:%02d UTC", year, month, day + 1, second / 3600,
                second / 60 % 60, second % 60);
}

static bool is_kept(char letter)
{
    return mb_is_digit(letter) || (mb_ascii_lower(letter) >= 'a' && mb_ascii_lower(letter) <= 'z');
}

// The next run of letters and digits. Returns its length, which is 0 at the end.
static int next_word(const char **at)
{
    while (**at && !is_kept(**at))
        ++*at;
    int length = 0;
    while (is_kept((*at)[length]))
        length++;
    return length;
}

static bool spell_drand(const char *typed, int64_t round, char *value, mb_error *error)
{
    int found = 0;
    bool round_follows = false;
    for (int length; (length = next_word(&typed)); typed += length) {
        unsigned long long stated;
        if (round_follows && mb_take_whole(&(const char *){typed}, MB_LATEST_TIME, &stated) &&
            (int64_t)stated != round)
            return mb_fail(error, MB_BAD_INPUT, "that value is of round %llu, not round %lld",
                           stated, (long long)round);
        round_follows = length == 5 && mb_after(typed, "round");
        char word[DRAND_DIGITS + 1] = "";
        for (int i = 0; length == DRAND_DIGITS && i < length && mb_ascii_lower(typed[i]) <= 'f';
             i++)
            word[i] = mb_ascii_lower(typed[i]);
        // The chain's name comes along when its address is pasted.
        if (strlen(word) == DRAND_DIGITS && strcmp(word, DRAND_CHAIN) != 0) {
            found++;
            memcpy(value, word, sizeof word);
        }
    }
    return found == 1 ||
           mb_fail(error, MB_BAD_INPUT,
                   "the value must be the %d hex digits called \"randomness\" in drand round %lld",
                   DRAND_DIGITS, (long long)round);
}

static bool spell_other(const char *typed, char *value, mb_error *error)
{
    int count = 0;
    for (int length; (length = next_word(&typed)); typed += length) {
        int digits = 0, start = 0;
        while (mb_is_digit(typed[digits]))
            digits++;
        while (digits == length && start + 1 < length && typed[start] == '0')
            start++;
        if (count + (count > 0) + length - start > MB_MAX_VALUE_BYTES)
            return mb_fail(error, MB_BAD_INPUT, "the value can have at most %d letters and digits",
                           MB_MAX_VALUE_BYTES);
        if (count > 0)
            value[count++] = ' ';
        for (int i = start; i < length; i++)
            value[count++] = mb_ascii_lower(typed[i]);
    }
    value[count] = 0;
    return count > 0 || mb_fail(error, MB_BAD_INPUT, "the value needs ASCII letters or digits");
}

bool mb_spell_value(const char *typed, int64_t round, char value[MB_MAX_VALUE_BYTES + 1],
                    mb_error *error)
{
    return round ? spell_drand(typed, round, value, error) : spell_other(typed, value, error);
}
