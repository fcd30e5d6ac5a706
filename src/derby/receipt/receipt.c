#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "derby/receipt/lines.h"

enum {
    SEED_DIGITS = 13, // 52 bits, which is under MB_MAX_SEED
};

void mb_draw_clear(mb_fair_draw *draw)
{
    mb_entrants_clear(&draw->card.entrants);
    free(draw->receipt);
    *draw = (mb_fair_draw){.library = draw->library, .hasher = draw->hasher};
}

bool mb_draw_set_source(mb_fair_draw *draw, const char *source, int64_t time, mb_error *error)
{
    if (time < MB_EARLIEST_TIME || time > MB_LATEST_TIME)
        return mb_fail(error, MB_BAD_INPUT, "the time must lie between September 2023 and 9999");
    draw->round = source ? 0 : mb_drand_round(time);
    draw->time = source ? time : mb_drand_time(draw->round);
    mb_text text = {0};
    if (!source)
        mb_text_add(&text, MB_DRAND_SOURCE "%lld", (long long)draw->round);
    bool valid = !source || mb_text_add_tidied(&text, source);
    char *tidy = mb_text_finish(&text, error);
    if (!tidy)
        return false;
    int length = snprintf(draw->source, sizeof draw->source, "%s", tidy);
    free(tidy);
    if (source && mb_after(draw->source, MB_DRAND_SOURCE))
        return mb_fail(error, MB_BAD_INPUT, "for drand, give only the time: it decides the round");
    return (valid && length > 0 && length <= MB_MAX_SOURCE_BYTES) ||
           mb_fail(error, MB_BAD_INPUT, "the source must be UTF-8 text of 1 to %d bytes",
                   MB_MAX_SOURCE_BYTES);
}

char *mb_draw_commitment(const mb_fair_draw *draw, mb_error *error)
{
    const mb_card *card = &draw->card;
    mb_text text = {0};
    mb_text_add(&text, MB_COMMITMENT_START "kernel: %d\nboard: %016llx\nmode: %s\nwinners: %d\n",
                MB_KERNEL_VERSION, (unsigned long long)draw->library->hash,
                mb_mode_names[card->mode], card->winners);
    mb_text_add(&text, "source: %s\ntime: %lld (", draw->source, (long long)draw->time);
    mb_text_add_time(&text, draw->time);
    mb_text_add(&text, ")\nsecret hash: %s\npeople: %d\n", draw->secret_hash,
                card->entrants.people.count);
    for (int i = 0; i < card->entrants.people.count; i++)
        mb_text_add(&text, "%d x %s\n", card->entrants.people.items[i].tickets,
                    card->entrants.people.items[i].name);
    return mb_text_finish(&text, error);
}

static bool fail_about_time(const mb_fair_draw *draw, const char *before, const char *after,
                            mb_error *error)
{
    mb_text text = {0};
    mb_text_add_time(&text, draw->time);
    char *time = mb_text_finish(&text, error);
    if (time)
        mb_set_error(error, MB_BAD_INPUT, "%s %s%s", before, time, after);
    free(time);
    return false;
}

bool mb_draw_commit(mb_fair_draw *draw, const char *source, int64_t time, int64_t now,
                    const char *secret, mb_error *error)
{
    if (!mb_card_check(&draw->card, error) || !mb_draw_set_source(draw, source, time, error))
        return false;
    if (draw->time <= now)
        return fail_about_time(draw, "the value must not exist yet, but", " has passed", error);
    if (!mb_read_digest(secret, draw->secret))
        return mb_fail(error, MB_BAD_INPUT, "a secret is %d hex digits", MB_DIGEST_DIGITS);
    draw->hasher.sha256(draw->secret, draw->secret_hash);
    char *commitment = mb_draw_commitment(draw, error);
    if (!commitment)
        return false;
    draw->hasher.sha256(commitment, draw->fingerprint);
    free(commitment);
    return true;
}

bool mb_draw_take_secret(mb_fair_draw *draw, const char *secret, mb_error *error)
{
    mb_digest digest = "";
    if (mb_read_digest(secret, draw->secret))
        draw->hasher.sha256(draw->secret, digest);
    return strcmp(digest, draw->secret_hash) == 0 ||
           mb_fail(error, MB_BAD_INPUT, "the secret is not the one that was committed to");
}

bool mb_draw_reveal(mb_fair_draw *draw, const char *secret, const char *value, int64_t now,
                    mb_error *error)
{
    if (!mb_draw_take_secret(draw, secret, error))
        return false;
    if (now < draw->time)
        return fail_about_time(draw, "the value does not exist until",
                               ", which by this computer's clock is still to come", error);
    if (!mb_spell_value(value, draw->round, draw->value, error))
        return false;
    char message[sizeof draw->fingerprint + sizeof draw->value];
    (void)snprintf(message, sizeof message, "%s:%s", draw->fingerprint, draw->value);
    mb_digest digest;
    draw->hasher.hmac_sha256(draw->secret, message, digest);
    draw->card.seed = 0;
    for (int i = 0; i < SEED_DIGITS; i++)
        draw->card.seed = draw->card.seed << 4 |
                          (mb_is_digit(digest[i]) ? digest[i] - '0' : digest[i] - 'a' + 10);
    return true;
}

char *mb_draw_receipt(const mb_fair_draw *draw, const mb_contest *contest, mb_error *error)
{
    char *commitment = mb_draw_commitment(draw, error);
    if (!commitment)
        return NULL;
    const mb_card *card = &draw->card;
    mb_text text = {0};
    mb_text_add(&text, MB_RECEIPT_START "secret: %s\nvalue: %s\nfingerprint: %s\n", draw->secret,
                draw->value, draw->fingerprint);
    mb_text_add(&text, "seed: %llu\nrace hash: %016llx\n", (unsigned long long)card->seed,
                (unsigned long long)contest->hash);
    for (int place = 0; place < card->winners + mb_card_alternates(card); place++) {
        bool won = place < card->winners;
        mb_text_add(&text, "%s %d: %s\n", mb_place_title(card, place),
                    place + 1 - (won ? 0 : card->winners),
                    card->entrants.people.items[contest->order[place]].name);
    }
    mb_text_add(&text, "\n%s", commitment);
    free(commitment);
    return mb_text_finish(&text, error);
}

static bool match_published(const mb_fair_draw *draw, const char *published, mb_error *error)
{
    mb_digest fingerprint;
    if (!mb_read_digest(published, fingerprint)) {
        char *commitment = mb_tidy_lines(published, error);
        if (!commitment)
            return false;
        draw->hasher.sha256(commitment, fingerprint);
        free(commitment);
    }
    return strcmp(fingerprint, draw->fingerprint) == 0 ||
           mb_fail(error, MB_FAILED, "the receipt is of commitment %s, not the published %s",
                   draw->fingerprint, fingerprint);
}

bool mb_draw_recheck(mb_fair_draw *draw, const char *published, int64_t now, mb_error *error)
{
    if (!draw->receipt)
        return mb_fail(error, MB_BAD_INPUT, "this is a commitment, not the receipt of its draw");
    mb_fair_draw stated = *draw;
    if (mb_draw_reveal(draw, stated.secret, stated.value, now, error))
        return !published || match_published(draw, published, error);
    error->status = MB_FAILED;
    return false;
}

bool mb_draw_verify(const mb_fair_draw *draw, const mb_contest *contest, mb_error *error)
{
    char *receipt = mb_draw_receipt(draw, contest, error);
    char *expected = receipt ? mb_tidy_lines(receipt, error) : NULL;
    bool same = expected && mb_compare_lines(draw->receipt, expected, error);
    free(receipt);
    free(expected);
    return same;
}
