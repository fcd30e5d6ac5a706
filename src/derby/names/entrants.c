#include "derby/names/entrants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

// Returns the number of bytes, or 0 for what is not UTF-8.
static int decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*text;
    int length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = length == 1 ? lead : lead & (0xff >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

static bool is_space(uint32_t code)
{
    return code <= ' ' || (code >= 0x7f && code <= 0xa0) || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x3000;
}

static bool is_dropped(uint32_t code)
{
    return code == 0x200b || code == 0xfeff || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

bool mb_text_add_tidied(mb_text *tidy, const char *text)
{
    bool started = false, space_due = false;
    for (int length; *text; text += length) {
        uint32_t code;
        if (!(length = decode(text, &code)))
            return false;
        if (is_space(code)) {
            space_due = started;
        } else if (!is_dropped(code)) {
            mb_text_add_bytes(tidy, " ", space_due);
            mb_text_add_bytes(tidy, text, length);
            started = true;
            space_due = false;
        }
    }
    return true;
}

static bool same_name(const char *a, const char *b)
{
    for (; mb_ascii_lower(*a) == mb_ascii_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

// The name's slot, or the empty one where it belongs.
static int *find_slot(const mb_entrants *entrants, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = mb_mix(hash + (unsigned char)mb_ascii_lower(*at));
    for (;; hash++) {
        int *slot = &entrants->slots[hash % entrants->slot_count];
        if (!*slot || same_name(entrants->people.items[*slot - 1].name, name))
            return slot;
    }
}

static bool make_room(mb_entrants *entrants)
{
    int count = entrants->people.count;
    if (!mb_reserve(&entrants->people, count + 1))
        return false;
    if (2 * count < entrants->slot_count)
        return true;
    int *slots = calloc(4 * count + 16, sizeof *slots);
    if (!slots)
        return false;
    free(entrants->slots);
    entrants->slots = slots;
    entrants->slot_count = 4 * count + 16;
    for (int i = 0; i < count; i++)
        *find_slot(entrants, entrants->people.items[i].name) = i + 1;
    return true;
}

static bool check(const mb_entrants *entrants, const char *name, int tickets, mb_error *error)
{
    if (!*name || strlen(name) > MB_MAX_NAME_BYTES)
        return mb_fail(error, MB_BAD_INPUT,
                       "a name must be UTF-8 text of 1 to %d bytes; put one on each line",
                       MB_MAX_NAME_BYTES);
    if (tickets < 1)
        return mb_fail(error, MB_BAD_INPUT, "%s has no ticket", name);
    return tickets <= MB_MAX_TICKETS - entrants->tickets ||
           mb_fail(error, MB_BAD_INPUT, "there are more than the limit of %d tickets",
                   MB_MAX_TICKETS);
}

bool mb_entrants_add(mb_entrants *entrants, const char *name, int tickets, mb_error *error)
{
    mb_text text = {0};
    bool valid = mb_text_add_tidied(&text, name);
    char *tidy = mb_text_finish(&text, error);
    if (!tidy || !check(entrants, valid ? tidy : "", tickets, error) ||
        !(make_room(entrants) || mb_out_of_memory(error))) {
        free(tidy);
        return false;
    }
    int *slot = find_slot(entrants, tidy);
    if (*slot) {
        free(tidy);
    } else {
        entrants->people.items[entrants->people.count++] = (mb_entrant){.name = tidy};
        *slot = entrants->people.count;
    }
    entrants->people.items[*slot - 1].tickets += tickets;
    entrants->people.items[*slot - 1].mentions++;
    entrants->tickets += tickets;
    return true;
}

bool mb_entrants_number(mb_entrants *entrants, int count, mb_error *error)
{
    static const char *const colors[] = {"Red", "Blue", "Yellow", "Green", "Violet", "Orange"};
    entrants->unnamed = true;
    for (int i = 0; i < count; i++) {
        char numbered[24];
        (void)snprintf(numbered, sizeof numbered, "Marble %d", i + 1);
        if (!mb_entrants_add(entrants, count <= MB_COUNT(colors) ? colors[i] : numbered, 1, error))
            return false;
    }
    return true;
}

void mb_entrants_clear(mb_entrants *entrants)
{
    for (int i = 0; i < entrants->people.count; i++)
        free(entrants->people.items[i].name);
    free(entrants->people.items);
    free(entrants->slots);
    *entrants = (mb_entrants){0};
}
