// Who races, and with how many tickets. A ticket is a marble.
#pragma once

#include "derby/names/text.h"

enum {
    MB_MAX_TICKETS = 100000,
    MB_MAX_NAME_BYTES = 200,
};

typedef struct {
    char *name; // UTF-8, with no control characters and no space at either end
    int tickets;
    int mentions; // times it was added
} mb_entrant;

// A zeroed list is empty.
typedef struct {
    MB_ARRAY(mb_entrant) people;
    int tickets;
    bool unnamed; // made by mb_entrants_number
    int *slots;   // a hash table of indices in `people`, plus one
    int slot_count;
} mb_entrants;

void mb_entrants_clear(mb_entrants *entrants);

// Tidies the name's spaces. A name that is there already, in whatever ASCII letter case, gains
// the tickets.
bool mb_entrants_add(mb_entrants *entrants, const char *name, int tickets, mb_error *error);
// Fills an empty list with marbles that have no owners: up to six by colour, more by number.
bool mb_entrants_number(mb_entrants *entrants, int count, mb_error *error);
