#pragma once

#include "derby/series/speed.h"

// NULL where the build found no Chipmunk2D.
#ifdef MARBLES_HAS_CHIPMUNK
mb_peer_race mb_chipmunk_race;
#else
#define mb_chipmunk_race NULL
#endif
