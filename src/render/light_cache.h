// Keeps the light that bounces around the machine, and works out which of it to trace again.
#pragma once

#include "render/charts.h"
#include "render/stir.h"

// A block of a face's texels, or a whole probe.
typedef struct {
    Patch patch; // as it was last traced
    vec3 middle; // of a block, in its part's frame
    float reach; // from there, with the texels that smoothing and interpolation bring in
    float area;  // of a texel, m2
} mb_site;

typedef struct {
    mb_charts charts;
    vec4 *raw_texels, *texels;
    MB_ARRAY(Patch) patches; // to trace for this frame
    MB_ARRAY(mb_site) sites;
    mb_stir stir;
    vec3 eye, corner; // of the frame before
} mb_light_cache;

// Both are false when memory runs out.
bool mb_light_cache_create(mb_light_cache *cache, const mb_scene *scene, Frame *frame);
// Lists the patches near what has changed since the last call, or all of them to start `afresh`.
// Those that the camera now sees larger than before are listed too.
bool mb_light_cache_plan(mb_light_cache *cache, const Frame *frame, const mb_primitives *list,
                         bool afresh);
void mb_light_cache_destroy(mb_light_cache *cache);
