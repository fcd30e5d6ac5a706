// The opening at the top of the feeder's housing, which the hopper's funnel has to meet.
#pragma once

#include "machines/sorter/rotor.h"

#define MB_HOUSING_BORE (MB_ROTOR_RADIUS + MB_HOUSING_GAP)

// The vanes close on a lip near the top, so a spare marble is lifted off instead of drawn in.
#define MB_CLOSING_LIP MB_DEGREES(25)
// The opening lip is low, which makes the slot too wide for two marbles to bridge.
#define MB_OPENING_LIP MB_DEGREES(-75)
