// Each input is read as it is, and again with the check that lets it through.
#include "cards.h"
#include "derby/board/hash.h"

static void read_link(const char *link)
{
    mb_error error;
    mb_card card = {0};
    if (!mb_link_read(link, fuzz_library(), &card, &error)) {
        require_refusal(&error, "");
    } else if (is_small(&card)) {
        accepted_inputs++;
        require(card.seed <= MB_MAX_SEED);
        require_tidy_names(&card.entrants);
        require_link_carries(&card);
        mb_contest_destroy(walk_over(&card));
    }
    mb_entrants_clear(&card.entrants);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = text_of(data, size);
    read_link(text);
    uint64_t hash = 0;
    for (const char *at = text; *at; at++)
        hash = mb_hash_bits(hash, (unsigned char)*at);
    g_autofree char *checked = g_strdup_printf("#race=%s.%08x", text, (unsigned)(hash >> 32));
    read_link(checked);
    return 0;
}
