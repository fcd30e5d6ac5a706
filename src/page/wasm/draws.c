#include "page/wasm/page.h"

char *page_commit(page_meet *meet, const char *source, double time, double now, const char *secret)
{
    return mb_draw_commit(&meet->draw, source, (int64_t)time, (int64_t)now, secret, &page_error)
               ? mb_draw_commitment(&meet->draw, &page_error)
               : NULL;
}

bool page_read_draw(page_meet *meet, const char *text)
{
    return mb_draw_read(&meet->draw, text, &page_error);
}

char *page_describe_draw(const page_meet *meet)
{
    const mb_fair_draw *draw = &meet->draw;
    mb_text json = {0}, address = {0};
    if (draw->round)
        mb_text_add_drand_address(&address, draw->round);
    page_add_text(&json, "{\"address\":", &address);
    page_add_string(&json, ",\"source\":", draw->source);
    page_add_string(&json, ",\"value\":", draw->value);
    page_add_string(&json, ",\"fingerprint\":", draw->fingerprint);
    mb_text_add(&json, ",\"time\":%lld,\"people\":%d,\"tickets\":%d,\"winners\":%d",
                (long long)draw->time, draw->card.entrants.people.count,
                draw->card.entrants.tickets, draw->card.winners);
    return page_finish(&json, "}");
}

bool page_reveal(page_meet *meet, const char *secret, const char *value, double now)
{
    return mb_draw_reveal(&meet->draw, secret, value, (int64_t)now, &page_error);
}

char *page_receipt(const page_meet *meet)
{
    return mb_draw_receipt(&meet->draw, meet->contest, &page_error);
}

bool page_recheck(page_meet *meet, const char *published, double now)
{
    return mb_draw_recheck(&meet->draw, published, (int64_t)now, &page_error);
}

char *page_verify(const page_meet *meet, bool matched_published)
{
    if (!mb_draw_verify(&meet->draw, meet->contest, &page_error))
        return NULL;
    mb_text json = {0}, lines = {0};
    mb_draw_tell_checked(&meet->draw, matched_published, &lines);
    page_add_text(&json, "{\"checked\":", &lines);
    mb_draw_tell_unchecked(&meet->draw, matched_published, &lines);
    page_add_text(&json, ",\"unchecked\":", &lines);
    return page_finish(&json, "}");
}

bool page_check_secret(page_meet *meet, const char *secret)
{
    return mb_draw_take_secret(&meet->draw, secret, &page_error);
}
