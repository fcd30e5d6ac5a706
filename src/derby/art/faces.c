#include "derby/art/faces.h"

#include <stdlib.h>

#include "derby/art/band.h"

bool mb_faces_add(mb_faces *faces, mb_layer layer, mb_polygon polygon, int segment)
{
    if (mb_polygon_area(polygon) < 1e-6f)
        return true;
    mb_face face = {faces->corners.count, polygon.count, segment, mb_polygon_box(polygon)};
    for (int i = 0; i < polygon.count; i++)
        if (!mb_push(&faces->corners, polygon.corners[i]))
            return false;
    return mb_push(&faces->layers[layer], face);
}

static bool add_wall(mb_faces *faces, const mb_walls *walls, int index)
{
    mb_convex band = mb_wall_band(walls, index, MB_MAX_DEPTH);
    mb_convex lip = mb_wall_band(walls, index, MB_LIP_DEPTH);
    mb_convex undercoat = mb_convex_sweep(MB_POLYGON(&band), 0, MB_RECEDE);
    mb_convex shadow = mb_convex_sweep(MB_POLYGON(&band), MB_RECEDE, MB_SHADOW);
    int segment = walls->walls[index].segment;
    return mb_faces_add(faces, MB_LAYER_SHADOW, MB_POLYGON(&shadow), segment) &&
           mb_faces_add(faces, MB_LAYER_UNDERCOAT, MB_POLYGON(&undercoat), segment) &&
           mb_faces_add(faces, MB_LAYER_BAND, MB_POLYGON(&band), segment) &&
           mb_faces_add(faces, MB_LAYER_LIP, MB_POLYGON(&lip), segment);
}

// A core needs no shadow of its own: whatever it would darken, it hides or its bands darken.
static bool add_core(mb_faces *faces, const mb_walls *walls, mb_shape_walls shape)
{
    mb_side side = mb_enclosed_side(walls, shape);
    const mb_wall *first = &walls->walls[shape.first];
    mb_xy corners[MB_MAX_MODULE_SEGMENTS + 1];
    int count = shape.count + !shape.closed;
    for (int i = 0; i < count; i++) {
        const mb_wall *wall = first + (i < shape.count ? i : i - 1);
        if (side == MB_PLATE || wall->section.side != side)
            return true;
        corners[side == MB_SOLID_RIGHT ? i : count - 1 - i] = wall->ends[i == shape.count];
    }
    return mb_faces_add(faces, MB_LAYER_CORE, (mb_polygon){corners, count}, first->segment);
}

bool mb_faces_build(mb_faces *faces, const mb_walls *walls)
{
    for (int i = 0; i < walls->count; i++)
        if (!add_wall(faces, walls, i))
            return false;
    for (int i = 0; i < walls->shape_count; i++)
        if (!add_core(faces, walls, walls->shapes[i]))
            return false;
    return mb_add_receding_faces(faces) && mb_sort_receding_faces(faces);
}

void mb_faces_free(mb_faces *faces)
{
    free(faces->corners.items);
    for (int layer = 0; layer < MB_LAYER_COUNT; layer++)
        free(faces->layers[layer].items);
}

bool mb_front_covers(const mb_faces *faces, mb_xy point)
{
    for (int layer = MB_LAYER_CORE; layer <= MB_LAYER_BAND; layer++) {
        for (int i = 0; i < faces->layers[layer].count; i++) {
            const mb_face *face = &faces->layers[layer].items[i];
            if (mb_boxes_meet(face->box, (mb_box){point, point}, 0) &&
                mb_polygon_contains(mb_face_polygon(faces, face), point))
                return true;
        }
    }
    return false;
}
