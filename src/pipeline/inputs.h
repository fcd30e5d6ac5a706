// What a bake depends on: an episode's settings and its picture.
#pragma once

#include "base/color.h"
#include "episode/episode.h"
#include "pipeline/run.h"

bool mb_inputs_target(const mb_episode *episode, mb_run run, mb_mosaic *target, mb_error *error);
// A line of hex that changes with any setting or any byte of the picture. Free it.
char *mb_inputs_hash(const mb_episode *episode, mb_error *error);
// Writes episode.ini and a copy of the picture into a folder, which is made if need be.
bool mb_inputs_save(const mb_episode *episode, const char *folder, mb_error *error);

// Saves a new episode once its picture has proved readable. An episode already there is refused.
bool mb_new_episode(const mb_settings *settings, const char *folder, mb_run run,
                    mb_episode *episode, mb_error *error);
