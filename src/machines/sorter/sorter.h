// The sorter: a machine that sorts shuffled marbles into a picture.
#pragma once

#include <stdint.h>

#include "base/color.h"
#include "base/error.h"
#include "base/progress.h"

enum {
    MB_SORTER_MAX_LANES = 96,
    MB_SORTER_MAX_ROWS = 96,
};

typedef struct {
    const mb_mosaic *target;
    int groups;
    uint64_t seed;
    int workers; // 0 for every core
} mb_sorter_options;

typedef struct {
    mb_mosaic picture; // read from where the marbles came to rest
    int marbles, correct, rejects;
    double duration;     // simulated seconds
    float marble_radius; // m
    float max_overlap;   // share of a diameter, over the whole run
    uint64_t state_hash;
    char *stall; // NULL, or what each lane wants and where each unplaced marble is
} mb_sorter_result;

int mb_sorter_default_groups(int lanes);
// A machine of this many lanes can have from mb_sorter_min_groups to mb_sorter_max_groups.
int mb_sorter_min_groups(int lanes);
int mb_sorter_max_groups(int lanes);
// The finished picture's physical width over its height.
float mb_sorter_aspect(int lanes, int rows);

// Simulates the whole run and records it in an existing folder. A run that stalls or ends with a
// wrong marble still succeeds, with a whole recording: see the result.
bool mb_sorter_bake(const mb_sorter_options *options, const char *folder, mb_progress progress,
                    mb_sorter_result *result, mb_error *error);
void mb_sorter_result_destroy(mb_sorter_result *result);
