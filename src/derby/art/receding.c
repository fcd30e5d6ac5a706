// The camera is above and to the right, and sees every top and right face. Only the parts of an
// edge that are open to the air recede, so no face starts inside a joint or crosses another.
#include "derby/art/faces.h"

// An edge is open to the air if nothing is this far in front of it.
#define AIR 5e-4f
// Less than this of an edge is only what that test leaves over at a joint.
#define SHORTEST_PART 3e-3f

// The next share of the way from a to b, after `from`, where the line enters or leaves a band.
static float next_crossing(const mb_faces *faces, mb_xy a, mb_xy b, float from)
{
    mb_box box = mb_polygon_box((mb_polygon){(mb_xy[]){a, b}, 2});
    float next = 1, span[2];
    for (int i = 0; i < faces->layers[MB_LAYER_BAND].count; i++) {
        const mb_face *band = &faces->layers[MB_LAYER_BAND].items[i];
        if (mb_boxes_meet(box, band->box, 0) &&
            mb_convex_span(mb_face_polygon(faces, band), a, b, 0, span))
            for (int end = 0; end < 2; end++)
                if (span[end] > from)
                    next = mb_min(next, span[end]);
    }
    return next;
}

// For the part of the edge between two shares of its length.
static bool add_face(mb_faces *faces, mb_xy a, mb_xy b, float from, float to, int segment)
{
    mb_xy start = a + (b - a) * from, end = a + (b - a) * to;
    mb_xy corners[] = {end, start, start + MB_RECEDE, end + MB_RECEDE};
    return (to - from < 1 && mb_xy_length(end - start) < SHORTEST_PART) ||
           mb_faces_add(faces, MB_LAYER_RECEDING, (mb_polygon){corners, 4}, segment);
}

static bool recede_edge(mb_faces *faces, mb_xy a, mb_xy b, int segment)
{
    mb_xy air = -mb_xy_right(mb_xy_unit(b - a)) * AIR, run = b - a;
    if (mb_xy_dot(air, MB_RECEDE) <= 0)
        return true;
    float open_since = 0, to = 0;
    while (to < 1) {
        float from = to;
        to = next_crossing(faces, a + air, b + air, from);
        mb_xy middle = a + air + run * ((from + to) / 2);
        if (middle.x < MB_BOARD_WIDTH && !mb_front_covers(faces, middle))
            continue;
        if (!add_face(faces, a, b, open_since, from, segment))
            return false;
        open_since = to;
    }
    return add_face(faces, a, b, open_since, 1, segment);
}

bool mb_add_receding_faces(mb_faces *faces)
{
    for (int i = 0; i < faces->layers[MB_LAYER_BAND].count; i++) {
        const mb_face *band = &faces->layers[MB_LAYER_BAND].items[i];
        for (int corner = 0; corner < band->count; corner++) {
            mb_polygon polygon = mb_face_polygon(faces, band); // adding a face moves the corners
            if (!recede_edge(faces, polygon.corners[corner], mb_corner_after(polygon, corner),
                             band->segment))
                return false;
        }
    }
    return true;
}
