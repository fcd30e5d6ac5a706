// From the room that marbles leave along each slab to the depths at which it is drawn.
#pragma once

#include "derby/art/walls.h"

#define MB_STATION_PITCH 0.5f // at most
#define MB_ROOM_MARGIN 0.02f  // left between a slab and the marbles that came closest

// Evenly spaced, with one at each end.
static inline int mb_station_count(const mb_wall *wall)
{
    return (int)ceilf(wall->length / MB_STATION_PITCH - 0.01f) + 1;
}

// `rooms[i]` holds the stations of wall i, and is used up. Sets each wall's depths, in hundredths.
void mb_choose_depths(mb_walls *walls, float **rooms);
