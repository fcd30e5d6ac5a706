// Where marbles roll and slide. Asking changes nothing in the world.
#pragma once

#include "base/rub.h"
#include "physics/world.h"

// Adds to the list the rubs of the latest step, which do not depend on the number of
// workers. Contacts with one material in one half-metre cell are pooled into one rub.
bool mb_world_rubs(const mb_world *world, mb_rub_list *rubs, mb_error *error);
