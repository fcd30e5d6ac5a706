#include "derby/receipt/bet.h"
#include "derby/receipt/link.h"
#include "page/wasm/page.h"

static void add_pick(mb_text *json, const page_meet *meet)
{
    const int *order = meet->contest->order;
    mb_mode mode = meet->draw.card.mode;
    mb_text_add(json, ",\"pick\":{\"hit\":%s,\"marbles\":[",
                mb_pick_wins(mode, meet->pick, order) ? "true" : "false");
    for (int i = 0; i < mb_bets[mode].picks; i++)
        mb_text_add(json, "%s%d", i ? "," : "", meet->pick[i]);
    int place = 0;
    while (order[place] != meet->pick[0])
        place++;
    mb_text_add(json, "],\"place\":%d}", place);
}

char *page_outcome(const page_meet *meet)
{
    const mb_contest *contest = meet->contest;
    const mb_card *card = contest->card;
    mb_text json = {0};
    mb_text_add(&json, "{\"seed\":\"%llu\",\"mode\":\"%s\",\"hash\":\"%016llx\",",
                (unsigned long long)card->seed, mb_mode_names[card->mode],
                (unsigned long long)contest->hash);
    mb_text_add(&json, "\"tickets\":%d,\"winners\":%d,\"heats\":%d,\"finalists\":%d",
                card->entrants.tickets, card->winners, contest->heats, contest->finalists);
    if (meet->has_pick)
        add_pick(&json, meet);
    mb_text_add(&json, ",\"places\":[");
    for (int place = 0; place < card->entrants.people.count; place++) {
        page_add_string(&json, place ? ",{\"name\":" : "{\"name\":",
                        card->entrants.people.items[contest->order[place]].name);
        mb_text_add(&json, ",\"title\":\"%s\",\"time\":%.3f}", mb_place_title(card, place),
                    contest->times[place]);
    }
    return page_finish(&json, "]}");
}

char *page_results_csv(const page_meet *meet)
{
    return mb_results_csv(meet->contest, &page_error);
}

char *page_fragment(const page_meet *meet)
{
    return mb_link_write(&meet->draw.card, page_library, "", &page_error);
}
