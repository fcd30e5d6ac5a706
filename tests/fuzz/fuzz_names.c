#include "cards.h"
#include "derby/draw/names_file.h"

static bool read_names(const void *bytes, size_t size, mb_entrants *entrants)
{
    mb_error error;
    mb_text notes = {0};
    bool read = mb_read_names(write_fuzz_file("names.csv", bytes, size), entrants, &notes, &error);
    if (!read)
        require_refusal(&error, "names.csv");
    require(!notes.bytes.items || g_utf8_validate(notes.bytes.items, -1, NULL));
    free(notes.bytes.items);
    return read;
}

static void use(const mb_card *card)
{
    mb_error error;
    accepted_inputs++;
    require_tidy_names(&card->entrants);
    require_link_carries(card);
    if (!is_small(card))
        return;
    mb_contest *contest = walk_over(card);
    g_autofree char *results = mb_results_csv(contest, &error);
    require_ok(results, error);
    mb_contest_destroy(contest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mb_card card = {.winners = 1};
    bool read = read_names(data, size, &card.entrants);
    if (read)
        use(&card);
    gsize saved_size;
    g_autofree char *saved = as_notepad_saves(data, size, &saved_size);
    if (saved) {
        mb_entrants again = {0};
        require(read_names(saved, saved_size, &again) == read);
        require_same_entrants(&card.entrants, &again);
        mb_entrants_clear(&again);
    }
    mb_entrants_clear(&card.entrants);
    return 0;
}
