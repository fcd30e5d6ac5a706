// What a recording shows during one exposure, as the kernel's primitives and lamps.
#pragma once

#include "base/clock.h"
#include "recording/recording.h"
#include "render/primitive.h"

typedef struct {
    const mb_recording *recording;
    int workers;
    // The parts, then the marbles. Each keeps its index from one exposure to the next.
    mb_primitives primitives;
    MB_ARRAY(Lamp) lamps; // the softboxes, then the LEDs
    mb_instant opening, middle, closing;
    mb_bounds machine;
} mb_scene;

bool mb_scene_create(mb_scene *scene, const mb_recording *recording, int workers, mb_error *error);
void mb_scene_destroy(mb_scene *scene);
// Samples the recording over a 180 degree shutter around a film time.
bool mb_scene_expose(mb_scene *scene, mb_clock clock, double film_time, mb_error *error);

// A part that has charts in the light map. They come six to a primitive, in the primitives' order.
static inline bool mb_has_charts(const Primitive *primitive)
{
    return primitive->finish != FINISH_GLASS && primitive->finish != FINISH_LED &&
           primitive->shape == SHAPE_BOX && (primitive->flags & FLAG_FIXED);
}
