// Everything that is painted for one module, in its own coordinates and in painting order.
#pragma once

#include "derby/art/walls.h"

// Where a point of the board's plane throws its shadow on the back wall.
#define MB_SHADOW MB_XY(0.46f, 0.34f)
#define MB_LIP_DEPTH 0.11f

// From back to front.
typedef enum {
    MB_LAYER_SHADOW,
    MB_LAYER_UNDERCOAT, // the whole silhouette, so that no sky shows in antialiased seams
    MB_LAYER_RECEDING,
    MB_LAYER_CORE, // the inside of a shape that no marble can enter
    MB_LAYER_BAND,
    MB_LAYER_LIP, // the band's lighter tone, along the line that marbles touch
    MB_LAYER_COUNT,
} mb_layer;

typedef struct {
    int first, count; // corners; a receding face starts with the edge that it recedes from
    int segment;      // in the library
    mb_box box;
} mb_face;

typedef struct {
    MB_ARRAY(mb_xy) corners;
    MB_ARRAY(mb_face) layers[MB_LAYER_COUNT];
    int cycles; // how often the painting order had to fall back
} mb_faces;

// `faces` starts zeroed, and is freed whether or not this succeeds. False if memory runs out.
bool mb_faces_build(mb_faces *faces, const mb_walls *walls);
void mb_faces_free(mb_faces *faces);
// Leaves out a polygon with no area.
bool mb_faces_add(mb_faces *faces, mb_layer layer, mb_polygon polygon, int segment);
// Whether a core or a band covers the point.
bool mb_front_covers(const mb_faces *faces, mb_xy point);

static inline mb_polygon mb_face_polygon(const mb_faces *faces, const mb_face *face)
{
    return (mb_polygon){faces->corners.items + face->first, face->count};
}

// The unit vector that a receding face looks along.
static inline mb_xy mb_face_normal(const mb_faces *faces, const mb_face *face)
{
    const mb_xy *edge = faces->corners.items + face->first;
    return mb_xy_right(mb_xy_unit(edge[1] - edge[0]));
}

// Sweeps back every outer edge of the bands that faces up or to the right.
bool mb_add_receding_faces(mb_faces *faces);
// Puts the receding faces in an order in which nearer ones are painted later.
bool mb_sort_receding_faces(mb_faces *faces);
