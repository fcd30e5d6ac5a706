// The built-in picture: a sun going down between hills, over water. It has 20 colours.
#pragma once

#include "base/color.h"

// Fills lanes * rows cells. `aspect` is their physical width over height, which keeps the sun
// round.
void mb_sunset_draw(int lanes, int rows, float aspect, mb_color *cells);
