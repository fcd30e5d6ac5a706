// The bake step: an episode is simulated into a folder of results.
#pragma once

#include "episode/episode.h"
#include "pipeline/run.h"

// Nothing is simulated if `out` is up to date. A run that does not end with the picture fails and
// leaves `out` as it was. It is kept as a whole episode in the folder `stalled`, unless that is
// NULL. Whether or not the call succeeds, `result` has marbles if there was a run, and must be
// destroyed.
bool mb_bake_into(const mb_episode *episode, const char *out, const char *stalled, mb_run run,
                  mb_bake_result *result, mb_error *error);
// The same for the episode in a folder, into its out/ or stalled/.
bool mb_bake(const char *folder, mb_run run, mb_bake_result *result, mb_error *error);
