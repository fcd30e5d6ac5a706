#include "derby/books/book.h"

#include <inttypes.h>

#define BOOKS_FILE "books_%s.jsonl.zst"
#define LOOKUP_FILE "lookUpTable_%s_0.csv"

char *mb_books_path(const char *folder, mb_mode mode)
{
    return g_strdup_printf("%s/" BOOKS_FILE, folder, mb_mode_names[mode]);
}

char *mb_lookup_path(const char *folder, mb_mode mode)
{
    return g_strdup_printf("%s/" LOOKUP_FILE, folder, mb_mode_names[mode]);
}

// Not by cJSON, which would print the cost as 1 where the format asks for a float.
char *mb_books_index_text(void)
{
    GString *text = g_string_new("{\n  \"modes\": [\n");
    for (const char *const *name = mb_mode_names; *name; name++)
        g_string_append_printf(text,
                               "    {\"name\": \"%s\", \"cost\": 1.0, \"events\": \"" BOOKS_FILE
                               "\", \"weights\": \"" LOOKUP_FILE "\"}%s\n",
                               *name, *name, *name, name[1] ? "," : "");
    return g_string_free(g_string_append(text, "  ]\n}\n"), FALSE);
}

bool mb_book_hits(const mb_race_result *race)
{
    int pick[2];
    mb_book_pick(race->setup.seed, race->setup.mode, pick);
    return mb_pick_wins(race->setup.mode, pick, race->order);
}

static void add_list(GString *text, const char *key, const int *marbles, int count)
{
    g_string_append_printf(text, "\"%s\":[", key);
    for (int i = 0; i < count; i++) {
        g_string_append_c(text, '0' + marbles[i]);
        g_string_append(text, i + 1 < count ? "," : "],");
    }
}

void mb_add_book(GString *text, int id, const mb_race_result *race, const mb_library *library,
                 int payout)
{
    mb_mode mode = race->setup.mode;
    int pick[2];
    mb_book_pick(race->setup.seed, mode, pick);
    g_string_append_printf(text,
                           "{\"id\":%d,\"events\":[{\"index\":0," MB_BOOK_SIGN "%d,"
                           "\"board\":\"%016" PRIx64 "\",\"mode\":\"%s\",\"seed\":%" PRIu64 ",",
                           id, MB_KERNEL_VERSION, library->hash, mb_mode_names[mode],
                           race->setup.seed);
    add_list(text, "pick", pick, mb_bets[mode].picks);
    add_list(text, "order", race->order, race->finished);
    g_string_append_printf(text, "\"hash\":\"%016" PRIx64 "\"}],\"payoutMultiplier\":%d}\n",
                           race->hash, payout);
}
