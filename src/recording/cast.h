// colors.bin and scene.bin.
#pragma once

#include "recording/container.h"
#include "recording/recording.h"

bool mb_cast_save_colors(const mb_cast *cast, mb_chain *chain, mb_error *error);
bool mb_cast_save_scene(const mb_cast *cast, mb_chain *chain, mb_error *error);
// Fills a zeroed cast, which then owns its arrays even if this fails.
bool mb_cast_load(mb_cast *cast, mb_chain *chain, mb_error *error);
// For a cast that was loaded.
void mb_cast_destroy(mb_cast *cast);
