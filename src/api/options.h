// A library user's options: checked, and turned into the solver's types.
#pragma once

#include <marbles/marbles.h>

#include "physics/world.h"

// Fills in the defaults too.
bool mb_check_options(marbles_options *options, mb_error *error);
// Refuses marbles that start inside each other.
bool mb_check_spacing(const marbles_options *options, mb_error *error);
mb_part mb_import_part(const marbles_part *part);

static inline mb_vec3 mb_import_vec3(marbles_vec3 v)
{
    return MB_VEC3(v.x, v.y, v.z);
}
