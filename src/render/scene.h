// What a recording shows during one exposure, as the kernel's primitives.
#pragma once

#include "base/clock.h"
#include "recording/recording.h"
#include "render/primitive.h"

typedef struct {
    const mb_recording *recording;
    int workers;
    // The parts, then the marbles. Each keeps its index from one exposure to the next.
    mb_primitives primitives;
    mb_instant opening, middle, closing;
    mb_bounds machine;
    float marble_radius; // m
} mb_scene;

bool mb_scene_create(mb_scene *scene, const mb_recording *recording, int workers, mb_error *error);
void mb_scene_destroy(mb_scene *scene);
// Samples the recording over a 180 degree shutter around a film time.
bool mb_scene_expose(mb_scene *scene, mb_clock clock, double film_time, mb_error *error);

// Gives each primitive the number of its first chart.
void mb_number_charts(mb_primitives *list);

// How many charts a primitive has in the light cache. They are in the primitives' order.
static inline int mb_chart_count(const Primitive *primitive)
{
    if (primitive->finish == FINISH_GLASS || primitive->finish == FINISH_LED)
        return 0;
    return primitive->shape == SHAPE_SPHERE ? 1 : 6;
}
