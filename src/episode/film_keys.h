// Checks the settings that need no new bake.
#pragma once

#include "episode/episode.h"

bool mb_check_film_keys(const mb_settings *settings, mb_film_style *film, mb_error *error);
// Their landmarks and their order can be checked only against a recording.
bool mb_check_camera_keys(const mb_settings *settings, mb_direction *direction, mb_error *error);
