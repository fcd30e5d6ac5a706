#include "derby/names/entrants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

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
