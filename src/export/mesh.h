// Parts and marbles as triangles, in their own frames.
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/part.h"

typedef struct {
    GArray *positions, *normals; // three floats a vertex
    GArray *uvs;                 // two
    GArray *indices;             // uint16_t, anticlockwise from outside
} mb_mesh;

// A box's edges are rounded to the radius `bevel`, as far as it is thick enough.
mb_mesh mb_part_mesh(const mb_part *part, float bevel);
mb_mesh mb_sphere_mesh(float radius);
// From -1 to 1 along `across` and `up`, facing across x up.
mb_mesh mb_panel_mesh(mb_vec3 across, mb_vec3 up);
void mb_mesh_clear(mb_mesh *mesh);

// The unit normal that a sphere's texture coordinates stand for.
mb_vec3 mb_sphere_point(float u, float v);
// The axis of a box's u (0) or v (1). Its texture lies on its front, unless that is a mere edge.
int mb_box_axis(mb_vec3 half_size, int which);
