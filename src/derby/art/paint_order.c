// Painting order is depth: of two receding faces that overlap on screen, the one whose edge lies
// behind the other's plane goes first. A topological sort does the rest.
#include <stdlib.h>

#include "derby/art/faces.h"

#define IN_PLANE 2e-3f

// 1 if all of b's edge is in front of a's plane, -1 if it is all behind, and otherwise 0.
static int side_of_plane(const mb_faces *faces, const mb_face *a, const mb_face *b)
{
    const mb_xy *corners = faces->corners.items;
    mb_xy normal = mb_face_normal(faces, a);
    float first = mb_xy_dot(corners[b->first] - corners[a->first], normal);
    float second = mb_xy_dot(corners[b->first + 1] - corners[a->first], normal);
    return (mb_max(first, second) > IN_PLANE) - (mb_min(first, second) < -IN_PLANE);
}

static bool is_behind(const mb_faces *faces, const mb_face *back, const mb_face *front)
{
    return back != front && mb_boxes_meet(back->box, front->box, 0) &&
           side_of_plane(faces, front, back) < side_of_plane(faces, back, front) &&
           mb_convex_overlap(mb_face_polygon(faces, back), mb_face_polygon(faces, front));
}

// The face with the fewest unpainted faces behind it, which is none unless there is a cycle.
// Among equals, sideways faces go before upward ones.
static int pick_next(const mb_faces *faces, const int *waiting, int from)
{
    const mb_face *list = faces->layers[MB_LAYER_RECEDING].items;
    int best = from;
    for (int i = from + 1; i < faces->layers[MB_LAYER_RECEDING].count; i++)
        if (waiting[i] < waiting[best] ||
            (waiting[i] == waiting[best] &&
             mb_face_normal(faces, &list[i]).y > mb_face_normal(faces, &list[best]).y))
            best = i;
    return best;
}

bool mb_sort_receding_faces(mb_faces *faces)
{
    mb_face *list = faces->layers[MB_LAYER_RECEDING].items;
    int count = faces->layers[MB_LAYER_RECEDING].count;
    int *waiting = calloc((size_t)count + 1, sizeof *waiting);
    if (!waiting)
        return false;
    for (int front = 0; front < count; front++)
        for (int back = 0; back < count; back++)
            waiting[front] += is_behind(faces, &list[back], &list[front]);
    for (int done = 0; done < count; done++) {
        int next = pick_next(faces, waiting, done);
        faces->cycles += waiting[next] > 0;
        mb_face face = list[next];
        list[next] = list[done];
        waiting[next] = waiting[done];
        list[done] = face;
        for (int i = done + 1; i < count; i++)
            waiting[i] -= is_behind(faces, &list[done], &list[i]);
    }
    free(waiting);
    return true;
}
