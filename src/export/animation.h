// Gives a node a property that changes with time.
#pragma once

#include "export/scene.h"

typedef enum {
    MB_TRANSLATION,
    MB_ROTATION,
    MB_COARSE_ROTATION, // in half the bytes, to 0.004 degrees
    MB_HELD_SCALE,      // it jumps at each key
} mb_property;

// The keys of one property. Times are simulation times, and a vector is in xyz.
typedef struct {
    GArray *times, *values;
    mb_property property;
    double start;
    mb_quat last;
    double last_time;
    bool last_is_kept;
} mb_keyframes;

// Sets the property to its value as the scene's range begins.
mb_keyframes mb_start_keyframes(const mb_export_scene *scene, cJSON *node, mb_property property,
                                mb_quat first);
// To an mb_keyframes, and later than the one before.
mb_key_visitor mb_add_keyframe;
// If the value ever changed, animates the node, which has to be the next one that is added.
void mb_finish_keyframes(mb_export_scene *scene, mb_keyframes *keys);

typedef struct {
    mb_quat (*value)(const void *context, double time);
    double (*next_key)(const void *context, double time);
    const void *context;
} mb_curve;

// All three, over the scene's range.
void mb_animate(mb_export_scene *scene, cJSON *node, mb_property property, mb_curve curve);
