// Random pictures to sort, and a run that sorts one.
#pragma once

#include "base/random.h"
#include "machines/sorter/run.h"
#include "testing.h"

typedef struct {
    uint8_t cells[256];
    mb_mosaic picture;
    mb_bake_options options;
} target;

static inline void make_target(target *t, int lanes, int rows, int groups, int colors)
{
    mb_random random = {(uint64_t)lanes * 100 + (uint64_t)rows};
    t->picture = (mb_mosaic){lanes, rows, {.count = colors}, t->cells};
    t->options = (mb_bake_options){&t->picture, groups, 1, 1};
    for (int i = 0; i < colors; i++)
        t->picture.palette.colors[i] = (mb_color){(uint8_t)(16 * i + 16), 0x80, 0xff};
    for (int i = 0; i < lanes * rows; i++)
        t->cells[i] = (uint8_t)mb_random_below(&random, colors);
}

static inline void start_run(mb_sorter_run *run, const target *t)
{
    mb_error error;
    assert_true(mb_sorter_run_create(run, &t->options, &error));
}

static inline bool is_running(const mb_sorter_run *run)
{
    return !mb_sorter_has_finished(run) && !mb_sorter_has_stalled(run);
}

static inline void advance(mb_sorter_run *run)
{
    mb_error error;
    assert_true(mb_world_step(run->world, run->speeds, &error));
}
