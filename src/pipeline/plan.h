// The steps before a bake: starting an episode, and seeing what it will make.
#pragma once

#include "pipeline/design.h"

#define MB_TARGET_FILE "picture_target.png"
#define MB_PREVIEW_FILE "picture_preview.png"

// Whether or not these succeed, the episode and the design must be destroyed.

// Saves an episode once its files have proved readable. An episode already there is refused.
bool mb_new_episode(const mb_settings *settings, const char *folder, mb_run run,
                    mb_episode *episode, mb_design *design, mb_error *error);
// Writes the target and its preview into the out/ of the episode in a folder.
bool mb_plan_episode(const char *folder, mb_run run, mb_episode *episode, mb_design *design,
                     mb_error *error);

bool mb_write_target(const mb_episode *episode, const mb_design *design, const char *folder,
                     mb_error *error);
