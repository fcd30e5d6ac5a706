// Light beams: a machine's sensors.
#include "physics/state.h"

typedef struct {
    const mb_world *world;
    mb_vec3 from, along;
    int found;
} search;

static void try_marble(void *context, int marble)
{
    search *ray = context;
    mb_vec3 offset = ray->world->positions[marble] - ray->from;
    float share = mb_clamp(mb_dot(offset, ray->along) / mb_dot(ray->along, ray->along), 0, 1);
    mb_vec3 aside = offset - ray->along * share;
    if (mb_dot(aside, aside) < ray->world->radius * ray->world->radius &&
        (ray->found < 0 || marble < ray->found))
        ray->found = marble;
}

void mb_read_beam(mb_world *world, int index)
{
    mb_beam beam = world->beams[index];
    search ray = {world, beam.from, beam.to - beam.from, -1};
    mb_marble_grid_visit_line(&world->grid, beam.from, beam.to, try_marble, &ray);
    world->in_beams[index] = ray.found;
}
