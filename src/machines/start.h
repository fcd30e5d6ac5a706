// Turns an assembly into a cast, and into a world with its marbles at their starting places.
#pragma once

#include "base/random.h"
#include "machines/assembly.h"

// With no LEDs and no colours yet. It points into the assembly.
mb_cast mb_assembly_cast(const mb_assembly *assembly, int marble_count, float marble_radius);

typedef struct {
    mb_vec3 (*place)(const void *machine, int marble);
    const void *machine;
    float jitter;            // m around each place; a perfect lattice would fall as columns
    const int *compartments; // as in mb_world_options
    const mb_surface *surfaces;
    int workers;
} mb_start;

// Each marble is at rest, turned at random. Fails if the assembly ran out of memory.
mb_world *mb_start_world(const mb_assembly *assembly, const mb_cast *cast, mb_start start,
                         mb_random *random, mb_error *error);
