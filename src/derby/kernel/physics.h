// The constants of the race. Changing one changes every race, and so MB_KERNEL_VERSION.
#pragma once

#include "derby/kernel/race.h"

#define MB_RACE_STEP (1.0f / MB_RACE_HZ) // s
#define MB_RACE_GRAVITY 25.0f            // units/s2
// Drag grows with the cube of speed, and equals gravity at this one (units/s).
#define MB_TERMINAL_SPEED 16.0f

#define MB_WALL_FRICTION 0.3f
#define MB_WALL_BOUNCE 0.5f
// Only the part of an approach above this (units/s) bounces, so marbles roll round a bend.
#define MB_DEAD_SPEED 2.0f
// Between marbles there is no friction, which would let arches stand.
#define MB_MARBLE_BOUNCE 0.8f

// A race is given up as stuck when none has finished for this long, and as long again for each
// module. It then has no result.
#define MB_PATIENCE (15 * MB_RACE_HZ) // steps

// No marble can pass through a wall: it starts each step a radius from every wall, and these
// two limits on what a crowd does to it keep its move shorter than that.
#define MB_FASTEST_SHOVE 18.0f // units/s
#define MB_LONGEST_SHOVE 0.08f
