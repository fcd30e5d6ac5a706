// Sets up the studio around a machine.
#pragma once

#include "base/vec.h"
#include "render/buffers.h"

// The mean radiance of a white marble's core in the studio.
#define MB_LIGHT_LEVEL 2.35f

Studio mb_light_studio(mb_bounds machine);
