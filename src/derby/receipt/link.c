#include "derby/receipt/link.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "derby/board/hash.h"

#define KEY "race="

enum {
    HEX_DIGITS = 16,
    CHECK_DIGITS = 8,
};

// Base64 for URLs, which chat programs take as part of a link up to its last letter.
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

bool mb_check_version(const char *what, int kernel, const char *board, const mb_library *library,
                      mb_error *error)
{
    char ours[HEX_DIGITS + 1];
    (void)snprintf(ours, sizeof ours, "%016llx", (unsigned long long)library->hash);
    return (kernel == MB_KERNEL_VERSION && mb_after(board, ours)) ||
           mb_fail(error, MB_BAD_INPUT,
                   "this %s is for kernel %d and board %.16s, and would be a different race on "
                   "kernel %d and board %s; use the version and modules that made it",
                   what, kernel, board, MB_KERNEL_VERSION, ours);
}

bool mb_take_mode(const char **text, char end, mb_mode *mode)
{
    for (*mode = 0; *mode < MB_MODE_COUNT; ++*mode) {
        const char *rest = mb_after(*text, mb_mode_names[*mode]);
        if (rest && *rest == end) {
            *text = rest + 1;
            return true;
        }
    }
    return false;
}

// It catches a link that was cut short or mistyped. Anyone can compute it, so it proves nothing.
static void write_check(char check[CHECK_DIGITS + 1], const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = mb_hash_bits(hash, (unsigned char)text[i]);
    (void)snprintf(check, CHECK_DIGITS + 1, "%08x", (unsigned)(hash >> 32));
}

static void add_base64(mb_text *link, const char *text)
{
    for (unsigned bits = 0, held = 0; *text || held > 0; held -= 6) {
        if (held < 6) {
            unsigned more = *text ? 8 : 6 - held;
            bits = bits << more | (*text ? (unsigned char)*text++ : 0);
            held += more;
        }
        mb_text_add_bytes(link, &digits[bits >> (held - 6) & 63], 1);
    }
}

// A line for each person: the name, and a tab and the tickets unless there is one.
static void add_entrants(mb_text *link, const mb_entrants *entrants)
{
    if (entrants->unnamed) {
        mb_text_add(link, "m%d", entrants->tickets);
        return;
    }
    mb_text lines = {0};
    for (int i = 0; i < entrants->people.count; i++) {
        const mb_entrant *person = &entrants->people.items[i];
        mb_text_add(&lines, "%s", person->name);
        if (person->tickets > 1)
            mb_text_add(&lines, "\t%d", person->tickets);
        mb_text_add(&lines, "\n");
    }
    mb_text_add(link, "n");
    link->failed |= lines.failed;
    if (lines.bytes.items)
        add_base64(link, lines.bytes.items);
    free(lines.bytes.items);
}

char *mb_link_write(const mb_card *card, const mb_library *library, const char *base,
                    mb_error *error)
{
    const char *fragment = strchr(base, '#');
    mb_text link = {0};
    mb_text_add(&link, "%.*s#" KEY, (int)(fragment ? (size_t)(fragment - base) : strlen(base)),
                base);
    int start = link.bytes.count;
    mb_text_add(&link, "%d.%016llx.%s.%llu.%d.", MB_KERNEL_VERSION,
                (unsigned long long)library->hash, mb_mode_names[card->mode],
                (unsigned long long)card->seed, card->winners);
    add_entrants(&link, &card->entrants);
    if (!link.failed) {
        char check[CHECK_DIGITS + 1];
        write_check(check, link.bytes.items + start, link.bytes.count - start);
        mb_text_add(&link, ".%s", check);
    }
    return mb_text_finish(&link, error);
}

static bool damaged(mb_error *error)
{
    return mb_fail(error, MB_BAD_INPUT, "the link is cut short or damaged; copy all of it again");
}

static bool take_field(const char **at, unsigned long long limit, unsigned long long *number)
{
    return mb_take_whole(at, limit, number) && *(*at)++ == '.';
}

static bool add_person(char *line, mb_entrants *entrants, mb_error *error)
{
    unsigned long long tickets = 1;
    char *tab = strchr(line, '\t');
    if (tab) {
        const char *number = tab + 1;
        *tab = 0;
        if (!mb_take_whole(&number, MB_MAX_TICKETS, &tickets) || *number)
            return damaged(error);
    }
    return mb_entrants_add(entrants, line, (int)tickets, error);
}

static bool read_names(const char *at, mb_entrants *entrants, mb_error *error)
{
    char line[MB_MAX_NAME_BYTES + 16];
    int length = 0;
    for (unsigned bits = 0, held = 0; *at != '.'; at++) {
        const char *digit = *at ? strchr(digits, *at) : NULL;
        if (!digit || length == MB_COUNT(line))
            return damaged(error);
        bits = bits << 6 | (unsigned)(digit - digits);
        if ((held += 6) < 8)
            continue;
        held -= 8;
        line[length++] = (char)(bits >> held);
        if (line[length - 1] != '\n')
            continue;
        line[length - 1] = 0;
        length = 0;
        if (!add_person(line, entrants, error))
            return false;
    }
    return length == 0 || damaged(error);
}

// Whatever follows the check, such as &theme=starlight, is the page's own business.
static bool passes_check(const char *start)
{
    const char *end = start;
    for (int dots = 0; *end && (*end != '.' || ++dots < 6);)
        end++;
    char check[CHECK_DIGITS + 1];
    write_check(check, start, end - start);
    return *end && mb_after(end + 1, check);
}

bool mb_link_read(const char *link, const mb_library *library, mb_card *card, mb_error *error)
{
    const char *fragment = strchr(link, '#');
    const char *at = mb_after(fragment ? fragment + 1 : link, KEY);
    if (!at)
        return mb_fail(error, MB_BAD_INPUT, "that is not a replay link, which has #" KEY " in it");
    unsigned long long kernel, seed, winners, marbles;
    bool whole = passes_check(at);
    // A later version is free to lay out all that follows the first number in another way.
    if (!take_field(&at, INT_MAX, &kernel) || (!whole && kernel <= MB_KERNEL_VERSION))
        return damaged(error);
    if (!mb_check_version("link", (int)kernel, at, library, error))
        return false;
    at += HEX_DIGITS;
    if (*at++ != '.' || !mb_take_mode(&at, '.', &card->mode) ||
        !take_field(&at, MB_MAX_SEED, &seed) || !take_field(&at, MB_MAX_TICKETS, &winners))
        return damaged(error);
    card->seed = seed;
    card->winners = (int)winners;
    char kind = *at++;
    if (kind == 'n')
        return read_names(at, &card->entrants, error) && mb_card_check(card, error);
    if (kind != 'm' || !take_field(&at, MB_MAX_TICKETS, &marbles))
        return damaged(error);
    return mb_entrants_number(&card->entrants, (int)marbles, error) && mb_card_check(card, error);
}
