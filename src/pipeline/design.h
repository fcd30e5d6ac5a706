// What an episode's machine is to do: its size, its target, and how long that should take.
#pragma once

#include "episode/episode.h"
#include "pipeline/run.h"

typedef struct {
    mb_mosaic target;
    int groups; // 0 for a machine that has none
    mb_plan odds;
} mb_design;

// A size that the episode leaves out is the sharpest of the picture's shape that safely keeps the
// film within its length. If a size that it gives will run longer, there is a note.
bool mb_design_create(const mb_episode *episode, mb_run run, mb_design *design, mb_error *error);
void mb_design_destroy(mb_design *design);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_design, mb_design_destroy)

mb_bake_options mb_design_options(const mb_design *design, const mb_episode *episode, mb_run run);
