// Built both natively and as WebAssembly. same_bits.mjs compares what the two builds write.
#include <stdio.h>
#include <stdlib.h>

#include "derby/receipt/beacon.h"
#include "derby/receipt/link.h"

enum {
    RACES = 1000,
};

static int marbles_in(int race)
{
    return race == 0 ? MB_RACE_MAX_MARBLES : race % 100 == 0 ? race / 10 - 8 : 6;
}

static bool add_race(mb_text *text, const mb_library *library, int index, mb_error *error)
{
    mb_race_setup setup = {mb_mix(index), index % MB_MODE_COUNT, marbles_in(index)};
    mb_race *race = mb_race_create(library, setup, error);
    bool ran = race && mb_race_run(race, error);
    if (ran) {
        const mb_race_result *result = mb_race_standing(race);
        mb_text_add(text, "race %d: %016llx, %d steps, won by %d at %.9f\n", index,
                    (unsigned long long)result->hash, result->steps, result->order[0],
                    result->times[0]);
    }
    mb_race_destroy(race);
    return ran;
}

static bool add_link(mb_text *text, const mb_library *library, mb_error *error)
{
    mb_card card = {.seed = MB_MAX_SEED, .mode = MB_MODE_EXACTA, .winners = 2};
    bool named = mb_entrants_add(&card.entrants, "Łucja 🎲", 3, error) &&
                 mb_entrants_add(&card.entrants, "さくら", 1, error);
    char *link = named ? mb_link_write(&card, library, "race.html", error) : NULL;
    mb_entrants_clear(&card.entrants);
    if (!link)
        return false;
    mb_text_add(text, "%s\n", link);
    mb_text_add_time(text, MB_LATEST_TIME);
    free(link);
    return true;
}

#ifdef __wasm__
__attribute__((export_name("transcript")))
#endif
char *
transcript(void);

char *transcript(void)
{
    mb_error error;
    mb_text text = {0};
    mb_library *library = mb_library_builtin(&error);
    bool done = library != NULL;
    for (int i = 0; done && i < RACES; i++)
        done = add_race(&text, library, i, &error);
    if (!done || !add_link(&text, library, &error))
        mb_text_add(&text, "failed: %s", error.message);
    mb_library_destroy(library);
    return mb_text_finish(&text, &error);
}

#ifndef __wasm__
int main(void)
{
    char *text = transcript();
    bool written = text && fputs(text, stdout) != EOF;
    free(text);
    return !written;
}
#endif
