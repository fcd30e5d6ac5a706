// How close marbles come to the solid side of each slab, at stations along it.
#pragma once

#include "derby/art/bake/survey.h"
#include "derby/art/walls.h"

typedef struct mb_rooms mb_rooms;

// `modules` has the walls of each module of the library, with their sides chosen.
mb_rooms *mb_rooms_create(const mb_library *library, const mb_walls *modules, int workers,
                          mb_error *error);
void mb_rooms_destroy(mb_rooms *rooms);
// Fills in what the survey needs, besides its races and its progress.
void mb_rooms_prepare(mb_rooms *rooms, mb_survey *survey);
// The room at each station of a wall, over all the surveys so far. Free it with g_free.
float *mb_rooms_along(const mb_rooms *rooms, const mb_wall *wall);
