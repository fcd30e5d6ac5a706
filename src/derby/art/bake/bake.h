// The art bake: races tell which side of each segment is solid, and how deep it may be drawn.
#pragma once

#include "derby/art/bake/survey.h"

// Every bake starts with this.
#define MB_BAKE_SIGN "# Written by marbles art bake"

enum {
    MB_LAST_BAKE_SEED = 100000, // higher seeds are kept for measuring
    MB_DEFAULT_BAKE_SEEDS = 20000,
    MB_BAKE_FIELDS = 3,
};

typedef struct {
    uint64_t first_seed, last_seed; // of the six-marble races; zero for the default
    int workers;                    // 0 for every core; the result does not depend on it
    mb_progress progress;
} mb_art_bake_options;

// The races of a bake with 6, 50 and 500 marbles. Crowds take a share of the same seeds.
mb_races mb_bake_races(const mb_art_bake_options *options, int field);
// Returns the text of the bake, for g_free.
char *mb_art_bake(const mb_library *library, const mb_art_bake_options *options, mb_error *error);
// A line of every bake, which changes with the kernel's bits even if its version does not.
char *mb_bake_fingerprint(const mb_library *library, mb_error *error);
