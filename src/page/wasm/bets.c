#include <stdio.h>
#include <string.h>

#include "derby/names/table.h"
#include "derby/receipt/bet.h"
#include "derby/receipt/link.h"
#include "page/page_file.h"
#include "page/wasm/page.h"

// Each rank unlocks the skin of its index. Stored stats name a skin, so the names must stay.
static const struct {
    const char *title, *skin;
    int points;
} ranks[MB_SKIN_COUNT] = {
    [MB_SKIN_GLASS] = {"Rookie", "Glass", 0},
    [MB_SKIN_CATS_EYE] = {"Roller", "Cat's eye", 6},
    [MB_SKIN_SWIRL] = {"Shooter", "Swirl", 20},
    [MB_SKIN_ONIONSKIN] = {"Knuckler", "Onionskin", 50},
    [MB_SKIN_AGATE] = {"Mibster", "Agate", 100},
    [MB_SKIN_STEELIE] = {"Champion", "Steelie", 200},
};

// A point for the race and the odds for a hit, so that no mode ranks up faster than another.
double page_points(int mode, double races, double hits)
{
    return races + hits * mb_bets[mode].odds;
}

int page_rank(double points)
{
    int rank = 0;
    while (rank + 1 < MB_COUNT(ranks) && points >= ranks[rank + 1].points)
        rank++;
    return rank;
}

char *page_rules(void)
{
    mb_text json = {0};
    mb_entrants six = {0};
    json.failed = !mb_entrants_number(&six, MB_RACE_DEFAULT_MARBLES, &page_error);
    mb_text_add(&json, "{\"namesBytes\":%d,\"receiptBytes\":%d,\"addressBytes\":%d,",
                MB_MAX_NAMES_BYTES, MB_MAX_RECEIPT_BYTES, MB_LONGEST_ADDRESS);
    mb_text_add(&json, "\"raceMarbles\":%d,\"marbles\":[", MB_RACE_MAX_MARBLES);
    for (int i = 0; i < six.people.count; i++)
        page_add_string(&json, i ? "," : "", six.people.items[i].name);
    mb_entrants_clear(&six);
    for (int i = 0; i < MB_MODE_COUNT; i++)
        mb_text_add(&json, "%s{\"name\":\"%s\",\"picks\":%d,\"odds\":%d}",
                    i ? "," : "],\"modes\":[", mb_mode_names[i], mb_bets[i].picks, mb_bets[i].odds);
    for (int i = 0; i < MB_COUNT(ranks); i++)
        mb_text_add(&json, "%s{\"title\":\"%s\",\"skin\":\"%s\",\"points\":%d}",
                    i ? "," : "],\"ranks\":[", ranks[i].title, ranks[i].skin, ranks[i].points);
    return page_finish(&json, "]}");
}

static bool line_up(page_meet *meet, const char *mode)
{
    mb_card *card = &meet->draw.card;
    const char *at = mode;
    meet->has_pick = true;
    return (mb_take_mode(&at, 0, &card->mode) ||
            mb_fail(&page_error, MB_BAD_INPUT, "'%.40s' is not a mode", mode)) &&
           mb_entrants_number(&card->entrants, MB_RACE_DEFAULT_MARBLES, &page_error);
}

bool page_set_pick(page_meet *meet, const char *mode, int first, int second)
{
    meet->pick[0] = first;
    meet->pick[1] = second;
    return line_up(meet, mode) &&
           (mb_bets[meet->draw.card.mode].picks == 1 || first != second ||
            mb_fail(&page_error, MB_BAD_INPUT, "pick two different marbles"));
}

bool page_read_book(page_meet *meet, int kernel, const char *board, const char *mode,
                    const char *seed)
{
    if (!mb_check_version("book", kernel, board, page_library, &page_error) ||
        !line_up(meet, mode) || !page_set_seed(meet, seed))
        return false;
    mb_book_pick(meet->draw.card.seed, meet->draw.card.mode, meet->pick);
    return true;
}

static bool check_field(const char *field, const char *stated, const char *replayed)
{
    return strcmp(stated, replayed) == 0 ||
           mb_fail(&page_error, MB_FAILED, "the book's %s is %.40s, but its seed gives %s", field,
                   stated, replayed);
}

static bool check_marbles(const char *field, const char *stated, const int *marbles, int count)
{
    char list[2 * MB_RACE_DEFAULT_MARBLES] = "";
    for (int i = 0; i < count; i++) {
        list[2 * i] = (char)('0' + marbles[i]);
        list[2 * i + 1] = i + 1 < count ? ',' : 0;
    }
    return check_field(field, stated, list);
}

bool page_check_book(const page_meet *meet, const char *pick, const char *order, const char *hash,
                     double payout)
{
    const mb_contest *contest = meet->contest;
    mb_mode mode = contest->card->mode;
    bool hit = mb_pick_wins(mode, meet->pick, contest->order);
    char replayed[17];
    (void)snprintf(replayed, sizeof replayed, "%016llx", (unsigned long long)contest->hash);
    return check_marbles("pick", pick, meet->pick, mb_bets[mode].picks) &&
           check_marbles("order", order, contest->order, MB_RACE_DEFAULT_MARBLES) &&
           check_field("hash", hash, replayed) &&
           ((hit ? payout > 0 : payout == 0) ||
            mb_fail(&page_error, MB_FAILED, "the book's pick %s, which does not fit its payout",
                    hit ? "wins" : "loses"));
}
