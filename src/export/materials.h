// The renderer's looks as glTF materials. Each function adds one and returns its index.
#pragma once

#include "base/part.h"
#include "export/glb.h"
#include "render/looks.h"

// Whether the part needs a material of its own, with its grain as a texture.
bool mb_has_grain(const mb_part *part);
// `index` is the part's place in the cast.
int mb_part_material(mb_glb *glb, const mb_part *part, int index);
// `pattern` picks the swirl.
int mb_marble_material(mb_glb *glb, const char *name, mb_color color, int pattern);
int mb_glowing_material(mb_glb *glb, const char *name, mb_vec3 radiance);
