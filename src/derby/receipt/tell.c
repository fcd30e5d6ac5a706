// What a draw shows and what it cannot, in words.
#include "derby/receipt/receipt.h"

void mb_draw_tell_source(const mb_fair_draw *draw, mb_text *text)
{
    mb_text_add(text, "%s, at ", draw->source);
    mb_text_add_time(text, draw->time);
    if (draw->round) {
        mb_text_add(text, ": ");
        mb_text_add_drand_address(text, draw->round);
    }
}

void mb_draw_tell_checked(const mb_fair_draw *draw, bool matched_published, mb_text *text)
{
    mb_text_add(text, "The entrants and rules have the fingerprint %s.\n",
                matched_published ? "of the commitment that you gave" : "that the receipt states");
    mb_text_add(text,
                "The secret is the one whose hash was committed to.\n"
                "The seed follows from the secret, the fingerprint and the value.\n"
                "A replay with %d tickets on kernel %d gives the same hash, winners and "
                "alternates.\n",
                draw->card.entrants.tickets, MB_KERNEL_VERSION);
}

void mb_draw_tell_unchecked(const mb_fair_draw *draw, bool matched_published, mb_text *text)
{
    if (matched_published)
        mb_text_add(text, "That the host published that commitment");
    else
        mb_text_add(text, "That the host published the fingerprint %s", draw->fingerprint);
    mb_text_add(text, ", and no other for this draw, before ");
    mb_text_add_time(text, draw->time);
    mb_text_add(text, ".\nThat '%s' is the value, whole and in order, from ", draw->value);
    mb_draw_tell_source(draw, text);
    mb_text_add(text, "\n");
}
