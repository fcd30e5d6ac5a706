// A binary glTF 2.0 file under construction. Its JSON is printed an item at a time, since a tree of
// 50,000 animated marbles would take ten times the memory.
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdint.h>

#include "base/error.h"

// The extensions in use. A reader may ignore them.
#define MB_EMISSIVE_STRENGTH "KHR_materials_emissive_strength"
#define MB_SPECULAR "KHR_materials_specular"
#define MB_PUNCTUAL_LIGHTS "KHR_lights_punctual"

typedef enum {
    MB_GLB_NODES,
    MB_GLB_MESHES,
    MB_GLB_MATERIALS,
    MB_GLB_TEXTURES,
    MB_GLB_IMAGES,
    MB_GLB_CAMERAS,
    MB_GLB_ACCESSORS,
    MB_GLB_VIEWS,
    MB_GLB_CHANNELS, // these two make up the one animation
    MB_GLB_SAMPLERS,
    MB_GLB_LISTS,
} mb_glb_list;

// What numbers are for, which sets their type.
typedef enum {
    MB_GLB_INDICES,     // uint16_t
    MB_GLB_POSITIONS,   // three floats
    MB_GLB_NORMALS,     // three floats
    MB_GLB_UVS,         // two floats
    MB_GLB_TIMES,       // one float
    MB_GLB_VECTOR_KEYS, // three floats
    MB_GLB_TURN_KEYS,   // four floats
    MB_GLB_SPIN_KEYS,   // four int16_t, normalised
} mb_glb_data;

typedef struct {
    GString *lists[MB_GLB_LISTS];
    int counts[MB_GLB_LISTS];
    GString *binary;
    mb_error failure; // it sticks, and mb_glb_write reports it
} mb_glb;

void mb_glb_init(mb_glb *glb);
void mb_glb_clear(mb_glb *glb);

// Each returns the new item's index. This takes the item.
int mb_glb_add(mb_glb *glb, mb_glb_list list, cJSON *item);
int mb_glb_add_view(mb_glb *glb, const void *bytes, size_t size);
int mb_glb_add_accessor(mb_glb *glb, mb_glb_data kind, const void *data, int count);

// `rest` holds the top-level members that are not lists. This takes it.
bool mb_glb_write(mb_glb *glb, cJSON *rest, const char *path, mb_error *error);

// An object with one member.
cJSON *mb_json_named(const char *name);
cJSON *mb_json_number(const char *key, double value);
// `vector` points to any of our vectors.
void mb_json_add_floats(cJSON *object, const char *key, const void *vector, int count);
// Returns the extension's new, empty object.
cJSON *mb_json_extend(cJSON *object, const char *extension);
