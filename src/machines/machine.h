// What every machine offers: its limits, and a bake with its result.
#pragma once

#include <stdint.h>

#include "base/color.h"
#include "base/error.h"
#include "base/progress.h"
#include "base/vec.h"

typedef struct {
    const mb_mosaic *target;
    int groups; // 0 for a machine that has none
    uint64_t seed;
    int workers; // 0 for every core
} mb_bake_options;

typedef struct {
    mb_mosaic picture; // read from where the marbles came to rest
    // The colours were assigned from where the marbles landed, so none of them is right or wrong.
    bool painted;
    int marbles;
    int correct, rejects; // unless painted
    int landed;           // if painted: marbles that ended in the bin
    double duration;      // simulated seconds
    float marble_radius;  // m
    float max_overlap;    // share of a diameter, over the whole run
    uint64_t state_hash;
    char *stall;           // NULL, or what the machine waits for and where its marbles are
    mb_bounds stall_place; // if it stalled: where to look, at the end of the run
} mb_bake_result;

// A marble and enough of its surroundings to see what holds it.
static inline mb_bounds mb_around_marble(mb_vec3 center, float radius)
{
    return (mb_bounds){center - 6 * radius, center + 6 * radius};
}

void mb_bake_result_destroy(mb_bake_result *result);

// Simulates the whole run and records it in an existing folder. A run that stalls or ends with a
// wrong marble still succeeds, with a whole recording: see the result.
typedef bool mb_bake_function(const mb_bake_options *options, const char *folder,
                              mb_progress progress, mb_bake_result *result, mb_error *error);

// Simulated seconds. Marbles mix by chance, so a bake's length is known only as odds.
typedef struct {
    double expected;
    double long_run; // about one bake in twenty lasts longer
} mb_plan;

// Foresees the length of a bake, without physics.
typedef bool mb_plan_function(const mb_bake_options *options, mb_plan *plan, mb_error *error);

typedef struct {
    int least, most, usual;
} mb_count_range;

typedef struct {
    const char *name;
    bool painted; // as its results are
    mb_count_range lanes, rows;
    int max_marbles;
    // All NULL for a machine that has no groups. The default is the fastest.
    bool (*check_groups)(int lanes, int groups, mb_error *error);
    int (*default_groups)(int lanes);
    float (*aspect)(int lanes, int rows); // the finished picture's physical width over its height
    mb_plan_function *plan;
    mb_bake_function *bake;
} mb_machine;

// The first is the default, and the last has no name.
extern const mb_machine mb_machines[];
