// Whether the machine's parts hide a marble.
#pragma once

#include "recording/recording.h"

// `toward` is a unit vector from the marble to the eye. Parts count as their boxes, at rest.
bool mb_marble_is_in_sight(const mb_cast *cast, mb_vec3 marble, mb_vec3 toward);
