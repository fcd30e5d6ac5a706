// Lays the faces of the fixed, opaque boxes out in the light map.
#pragma once

#include "render/scene.h"

typedef struct {
    MB_ARRAY(Chart) charts;
    vec4 *raw_texels, *texels;
} mb_light_map;

// Texels are as fine as a frame of this size needs. False when memory runs out.
bool mb_light_map_create(mb_light_map *map, const mb_scene *scene, const Frame *frame);
void mb_light_map_destroy(mb_light_map *map);
