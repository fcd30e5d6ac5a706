// Reads a commitment or a receipt.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "derby/receipt/lines.h"
#include "derby/receipt/link.h"

enum {
    LONGEST_LINE = 400, // bytes, which is more than any field needs
};

typedef struct {
    const char *next;
    char line[LONGEST_LINE];
    mb_error *error;
} line_reader;

static bool bad_line(line_reader *r, const char *wanted)
{
    return mb_fail(r->error, MB_BAD_INPUT, "expected a valid '%s' line, not '%s'", wanted, r->line);
}

// Returns what follows the key on the next line, or NULL.
static const char *take_line(line_reader *r, const char *key)
{
    int length = mb_line_length(r->next);
    (void)snprintf(r->line, sizeof r->line, "%.*s", length, r->next);
    r->next += length + (r->next[length] != 0);
    const char *value = mb_after(r->line, key);
    if (!value)
        bad_line(r, key);
    return value;
}

// What else is on these lines is checked by writing them again.
static bool take_number(line_reader *r, const char *key, unsigned long long limit,
                        unsigned long long *number)
{
    const char *value = take_line(r, key);
    return value && (mb_take_whole(&value, limit, number) || bad_line(r, key));
}

static bool take_text(line_reader *r, const char *key, char *text, size_t size)
{
    const char *value = take_line(r, key);
    return value && (snprintf(text, size, "%s", value) < (int)size || bad_line(r, key));
}

static bool take_mode(line_reader *r, mb_mode *mode)
{
    const char *value = take_line(r, "mode: ");
    return value && (mb_take_mode(&value, 0, mode) || bad_line(r, "mode: "));
}

static bool take_people(line_reader *r, mb_entrants *entrants)
{
    unsigned long long people, tickets;
    if (!take_number(r, "people: ", MB_MAX_TICKETS, &people))
        return false;
    while (people-- > 0) {
        const char *at = take_line(r, "");
        if (!mb_take_whole(&at, MB_MAX_TICKETS, &tickets) || !(at = mb_after(at, " x ")))
            return bad_line(r, "TICKETS x NAME");
        if (!mb_entrants_add(entrants, at, (int)tickets, r->error))
            return false;
    }
    return true;
}

static bool read_commitment(mb_fair_draw *draw, const char *text, mb_error *error)
{
    line_reader r = {.next = text + strlen(MB_COMMITMENT_START), .error = error};
    unsigned long long kernel, winners, time;
    char board[LONGEST_LINE], source[LONGEST_LINE];
    if (!take_number(&r, "kernel: ", INT_MAX, &kernel) ||
        !take_text(&r, "board: ", board, sizeof board) ||
        !mb_check_version("draw", (int)kernel, board, draw->library, error) ||
        !take_mode(&r, &draw->card.mode) ||
        !take_number(&r, "winners: ", MB_MAX_TICKETS, &winners) ||
        !take_text(&r, "source: ", source, sizeof source) ||
        !take_number(&r, "time: ", MB_LATEST_TIME, &time) ||
        !take_text(&r, "secret hash: ", draw->secret_hash, sizeof draw->secret_hash) ||
        !take_people(&r, &draw->card.entrants))
        return false;
    draw->card.winners = (int)winners;
    if (!mb_card_check(&draw->card, error) ||
        !mb_draw_set_source(draw, mb_after(source, MB_DRAND_SOURCE) ? NULL : source, (int64_t)time,
                            error))
        return false;
    char *expected = mb_draw_commitment(draw, error);
    bool same = expected && mb_compare_lines(text, expected, error);
    free(expected);
    draw->hasher.sha256(text, draw->fingerprint);
    return same;
}

// The lines between the value and the commitment wait for mb_draw_verify.
static bool read_receipt(mb_fair_draw *draw, const char *text, mb_error *error)
{
    line_reader r = {.next = text + strlen(MB_RECEIPT_START), .error = error};
    if (!take_text(&r, "secret: ", draw->secret, sizeof draw->secret) ||
        !take_text(&r, "value: ", draw->value, sizeof draw->value))
        return false;
    while (*r.next && !mb_after(r.next, MB_COMMITMENT_START))
        take_line(&r, "");
    return *r.next ? read_commitment(draw, r.next, error)
                   : mb_fail(error, MB_BAD_INPUT, "the receipt lacks its commitment");
}

static bool fail_unknown(const char *text, mb_error *error)
{
    if (mb_after(text, MB_DRAW_START))
        return mb_fail(error, MB_BAD_INPUT, "that is damaged, or from a newer marbles");
    return mb_fail(error, MB_BAD_INPUT,
                   "that is not a commitment or a receipt, which starts with '" MB_DRAW_START "'");
}

bool mb_draw_read(mb_fair_draw *draw, const char *text, mb_error *error)
{
    char *tidy = mb_tidy_lines(text, error);
    if (!tidy)
        return false;
    if (mb_after(tidy, MB_RECEIPT_START)) {
        draw->receipt = tidy;
        return read_receipt(draw, tidy, error);
    }
    bool read = mb_after(tidy, MB_COMMITMENT_START) ? read_commitment(draw, tidy, error)
                                                    : fail_unknown(tidy, error);
    free(tidy);
    return read;
}
