// Commitments, receipts, and the public value as it is typed.
#include "cards.h"
#include "derby/draw/secrets.h"

static mb_fair_draw blank_draw(void)
{
    return (mb_fair_draw){.library = fuzz_library(), .hasher = mb_glib_hasher};
}

static void require_one_spelling(const char *typed, int64_t round)
{
    mb_error error;
    char value[MB_MAX_VALUE_BYTES + 1], again[MB_MAX_VALUE_BYTES + 1];
    if (!mb_spell_value(typed, round, value, &error))
        return;
    require_ok(mb_spell_value(value, round, again, &error), error);
    g_assert_cmpstr(value, ==, again);
}

static void require_receipt_verifies(const mb_fair_draw *draw, const mb_contest *contest)
{
    mb_error error;
    mb_fair_draw copy = blank_draw();
    g_autofree char *receipt = mb_draw_receipt(draw, contest, &error);
    require_ok(receipt && mb_draw_read(&copy, receipt, &error) &&
                   mb_draw_recheck(&copy, draw->fingerprint, draw->time, &error) &&
                   mb_draw_verify(&copy, contest, &error),
               error);
    require(copy.card.seed == draw->card.seed);
    require_same_entrants(&draw->card.entrants, &copy.card.entrants);
    mb_draw_clear(&copy);
}

static void use(mb_fair_draw *draw)
{
    mb_error error;
    require_tidy_names(&draw->card.entrants);
    if (!is_small(&draw->card) || !mb_draw_recheck(draw, NULL, draw->time, &error))
        return;
    accepted_inputs++;
    mb_contest *contest = walk_over(&draw->card);
    (void)mb_draw_verify(draw, contest, &error);
    require_receipt_verifies(draw, contest);
    mb_contest_destroy(contest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = text_of(data, size);
    mb_error error = {0};
    mb_fair_draw draw = blank_draw();
    if (mb_draw_read(&draw, text, &error))
        use(&draw);
    else
        require(error.status != MB_OK && *error.message);
    mb_draw_clear(&draw);
    require_one_spelling(text, 0);
    require_one_spelling(text, 1000);
    return 0;
}
