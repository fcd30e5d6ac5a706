// What a bake depends on: an episode's settings and the files that they name.
#pragma once

#include "episode/episode.h"

// A line of hex that changes with any setting or byte that the bake depends on. Free it.
char *mb_inputs_hash(const mb_episode *episode, mb_error *error);
// Adds the bytes of the file that a key names, or else its value.
bool mb_inputs_add(GChecksum *checksum, const mb_settings *settings, mb_key key, mb_error *error);
// Writes episode.ini and a copy of each file into a folder, which is made if need be.
bool mb_inputs_save(const mb_episode *episode, const char *folder, mb_error *error);
