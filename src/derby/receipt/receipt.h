// A draw that can be checked (docs/draw.md). Commitments and receipts are plain text, and the
// same texts natively and in the page. Strings that these calls return are the caller's to free.
//
//   commit: fill the card but for its seed; mb_draw_commit; publish mb_draw_commitment.
//   run:    mb_draw_read the commitment; mb_draw_reveal; run the card's contest; mb_draw_receipt.
//   verify: mb_draw_read the receipt; mb_draw_recheck; run the contest; mb_draw_verify.
#pragma once

#include "derby/names/contest.h"
#include "derby/receipt/beacon.h"

#define MB_DRAW_START "marbles draw"
#define MB_COMMITMENT_START MB_DRAW_START " commitment 1\n"
#define MB_RECEIPT_START MB_DRAW_START " receipt 1\n"

enum {
    MB_DIGEST_DIGITS = 64,
    MB_MAX_RECEIPT_BYTES = 48 << 20,
};

typedef char mb_digest[MB_DIGEST_DIGITS + 1]; // lower-case hex

// The caller's hashing library. Keys and messages are strings.
typedef struct {
    void (*sha256)(const char *message, mb_digest digest);
    void (*hmac_sha256)(const char *key, const char *message, mb_digest digest);
} mb_hasher;

// Start it zeroed, but for the first two.
typedef struct {
    const mb_library *library;
    mb_hasher hasher;

    mb_card card;
    char source[MB_MAX_SOURCE_BYTES + 1];
    int64_t round; // of drand, or 0 for another source
    int64_t time;  // when the value appears, in seconds since 1970 UTC
    mb_digest secret_hash;
    mb_digest fingerprint; // SHA-256 of the commitment

    // Once it is revealed; the card then has its seed.
    mb_digest secret;
    char value[MB_MAX_VALUE_BYTES + 1];

    char *receipt; // the text that was read, if it was a receipt
} mb_fair_draw;

void mb_draw_clear(mb_fair_draw *draw);

// `source` is NULL for the first drand round from `time` on. `secret` is 64 random hex digits.
bool mb_draw_commit(mb_fair_draw *draw, const char *source, int64_t time, int64_t now,
                    const char *secret, mb_error *error);
char *mb_draw_commitment(const mb_fair_draw *draw, mb_error *error);

// Reads a commitment or a receipt, whatever became of its line ends and empty lines. It refuses
// one from another version.
bool mb_draw_read(mb_fair_draw *draw, const char *text, mb_error *error);

// Fails unless it is the secret that was committed to.
bool mb_draw_take_secret(mb_fair_draw *draw, const char *secret, mb_error *error);
// Checks the secret and the time, and derives the card's seed.
bool mb_draw_reveal(mb_fair_draw *draw, const char *secret, const char *value, int64_t now,
                    mb_error *error);
char *mb_draw_receipt(const mb_fair_draw *draw, const mb_contest *contest, mb_error *error);

// Reveals a receipt with its own secret and value. `published` may be NULL, or else is the
// commitment or its fingerprint as the reader found it, which the receipt must match.
bool mb_draw_recheck(mb_fair_draw *draw, const char *published, int64_t now, mb_error *error);
// Fails unless the receipt is, line for line, what its inputs give.
bool mb_draw_verify(const mb_fair_draw *draw, const mb_contest *contest, mb_error *error);

// Sentences, one a line: what verifying has shown, and what only the reader can check.
void mb_draw_tell_checked(const mb_fair_draw *draw, bool matched_published, mb_text *text);
void mb_draw_tell_unchecked(const mb_fair_draw *draw, bool matched_published, mb_text *text);
// Where and when the value is to be found, in one line with no ending.
void mb_draw_tell_source(const mb_fair_draw *draw, mb_text *text);
