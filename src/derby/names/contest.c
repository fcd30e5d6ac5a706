#include "derby/names/contest.h"

#include <stdlib.h>

#include "derby/board/hash.h"

enum {
    MOST_ADVANCING = 25,
};

bool mb_card_check(const mb_card *card, mb_error *error)
{
    int people = card->entrants.people.count;
    if (people < MB_RACE_MIN_MARBLES)
        return mb_fail(error, MB_BAD_INPUT, "a race needs at least %d entrants",
                       MB_RACE_MIN_MARBLES);
    return (card->winners >= 1 && card->winners <= people) ||
           mb_fail(error, MB_BAD_INPUT, "there cannot be %d winners among %d people", card->winners,
                   people);
}

int mb_card_alternates(const mb_card *card)
{
    int others = card->entrants.people.count - card->winners;
    return others < card->winners ? others : card->winners;
}

const char *mb_place_title(const mb_card *card, int place)
{
    if (place < card->winners)
        return "winner";
    return place < card->winners + mb_card_alternates(card) ? "alternate" : "";
}

// Where a race's marbles start in `owners`. The heats differ in size by one at most.
static int first_of(const mb_contest *contest, int race)
{
    return contest->heats ? contest->card->entrants.tickets * race / contest->heats : 0;
}

static int size_of(const mb_contest *contest, int race)
{
    if (race < contest->heats)
        return first_of(contest, race + 1) - first_of(contest, race);
    return contest->heats ? contest->heats * contest->advancing : contest->card->entrants.tickets;
}

// A single race needs no shuffle, since the kernel deals its starting places.
static void deal_tickets(mb_contest *contest)
{
    const mb_entrants *entrants = &contest->card->entrants;
    mb_random random = {mb_hash_bits(MB_MODE_COUNT + contest->card->mode, contest->card->seed)};
    for (int person = 0, dealt = 0; person < entrants->people.count; person++) {
        for (int i = 0; i < entrants->people.items[person].tickets; i++, dealt++) {
            int at = contest->heats ? mb_random_below(&random, dealt + 1) : dealt;
            contest->owners[dealt] = contest->owners[at];
            contest->owners[at] = person;
        }
    }
}

static bool prepare(mb_contest *contest, const mb_card *card)
{
    int tickets = card->entrants.tickets, people = card->entrants.people.count;
    contest->card = card;
    if (tickets > MB_RACE_MAX_MARBLES) {
        contest->heats = (tickets + MB_RACE_MAX_MARBLES - 1) / MB_RACE_MAX_MARBLES;
        int fit = MB_RACE_MAX_MARBLES / contest->heats;
        contest->advancing = fit < MOST_ADVANCING ? fit : MOST_ADVANCING;
    }
    int starts = tickets + contest->heats * contest->advancing;
    contest->order = calloc(people, sizeof *contest->order);
    contest->times = calloc(people, sizeof *contest->times);
    contest->owners = calloc(starts, sizeof *contest->owners);
    contest->finishers = calloc(starts, sizeof *contest->finishers);
    contest->finishes = calloc(starts, sizeof *contest->finishes);
    contest->hashes = calloc(contest->heats + 1, sizeof *contest->hashes);
    return contest->order && contest->times && contest->owners && contest->finishers &&
           contest->finishes && contest->hashes;
}

mb_contest *mb_contest_create(const mb_card *card, mb_error *error)
{
    if (!mb_card_check(card, error))
        return NULL;
    mb_contest *contest = calloc(1, sizeof *contest);
    if (!contest || !prepare(contest, card)) {
        mb_contest_destroy(contest);
        (void)mb_out_of_memory(error);
        return NULL;
    }
    deal_tickets(contest);
    return contest;
}

void mb_contest_destroy(mb_contest *contest)
{
    if (!contest)
        return;
    free(contest->order);
    free(contest->times);
    free(contest->owners);
    free(contest->finishers);
    free(contest->finishes);
    free(contest->hashes);
    free(contest);
}

mb_race_setup mb_contest_setup(const mb_contest *contest, int race)
{
    const mb_card *card = contest->card;
    uint64_t seed =
        race == contest->heats ? card->seed : mb_hash_bits(card->seed, race + 1) & MB_MAX_SEED;
    return (mb_race_setup){seed, card->mode, size_of(contest, race)};
}

int mb_contest_owner(const mb_contest *contest, int race, int marble)
{
    return contest->owners[first_of(contest, race) + marble];
}

static void rank_finisher(mb_contest *contest, int race, int place, bool *ranked, int *count)
{
    int at = first_of(contest, race) + place;
    if (place >= size_of(contest, race) || ranked[contest->finishers[at]])
        return;
    ranked[contest->finishers[at]] = true;
    contest->times[*count] = contest->finishes[at];
    contest->order[(*count)++] = contest->finishers[at];
}

// After the final's finishers come the others by their place in a heat, and then by heat.
static bool rank_people(mb_contest *contest, mb_error *error)
{
    bool *ranked = calloc(contest->card->entrants.people.count, sizeof *ranked);
    if (!ranked)
        return mb_out_of_memory(error);
    int count = 0;
    for (int place = 0; place < MB_RACE_MAX_MARBLES; place++)
        rank_finisher(contest, contest->heats, place, ranked, &count);
    contest->finalists = count;
    for (int place = contest->advancing; place < MB_RACE_MAX_MARBLES; place++)
        for (int heat = 0; heat < contest->heats; heat++)
            rank_finisher(contest, heat, place, ranked, &count);
    free(ranked);
    return true;
}

bool mb_contest_record(mb_contest *contest, int race, const mb_race_result *result, mb_error *error)
{
    int first = first_of(contest, race), size = size_of(contest, race);
    if (result->finished != size)
        return mb_fail(error, MB_FAILED, "only %d of %d marbles finished", result->finished, size);
    for (int place = 0; place < size; place++) {
        contest->finishers[first + place] = contest->owners[first + result->order[place]];
        contest->finishes[first + place] = result->times[place];
    }
    contest->hashes[race] = result->hash;
    if (race < contest->heats) {
        int *finalists = contest->owners + first_of(contest, contest->heats);
        for (int place = 0; place < contest->advancing; place++)
            finalists[race * contest->advancing + place] = contest->finishers[first + place];
        return true;
    }
    contest->duration = result->times[size - 1];
    contest->hash = result->hash;
    for (int heat = 0; heat < contest->heats; heat++)
        contest->hash = mb_hash_bits(contest->hash, contest->hashes[heat]);
    return rank_people(contest, error);
}
