// The defects of docs/art.md that geometry can find. Each returns how many it found, and leaves a
// place to look in `defect_at`.
#pragma once

#include "base/random.h"
#include "derby/art/faces.h"

static mb_xy defect_at;

static inline int found_at(bool found, mb_xy point)
{
    defect_at = found ? point : defect_at;
    return found;
}

// A rail hides whatever is behind it.
static inline bool is_air(const mb_faces *faces, mb_xy point)
{
    return point.x > 0 && point.x < MB_BOARD_WIDTH && !mb_front_covers(faces, point);
}

// Whether the way from a to b passes right through the wall.
static inline bool passes_through(const mb_wall *wall, mb_xy a, mb_xy b, float clearance)
{
    float from = mb_xy_cross(wall->along, a - wall->ends[0]);
    float to = mb_xy_cross(wall->along, b - wall->ends[0]);
    float along = mb_xy_dot(a + (b - a) * (from / (from - to)) - wall->ends[0], wall->along);
    return from * to < 0 && fabsf(to) > clearance && along > 0 && along < wall->length;
}

static inline bool behind_a_wall(const mb_walls *walls, mb_xy from, mb_xy point)
{
    bool behind = false;
    for (int i = 0; i < walls->count; i++)
        behind |= passes_through(&walls->walls[i], from, point, 0);
    return behind;
}

// Air in a slab's bend, along a wall's line, or between a plate's edge and what it stands on.
static inline int count_gaps(const mb_walls *walls, const mb_faces *faces)
{
    int gaps = 0;
    for (const mb_wall *wall = walls->walls; wall < walls->walls + walls->count; wall++) {
        mb_xy solid = mb_solid_normal(wall), joint = wall->ends[1];
        for (int i = 1; i < 20; i++) {
            mb_xy on = wall->ends[0] + wall->along * (wall->length * i / 20) + solid * 1e-3f;
            gaps += found_at(is_air(faces, on + solid * 0.02f) &&
                                 !behind_a_wall(walls, on, on + solid * 0.02f),
                             on);
        }
        for (int end = 0; end < 2 && wall->section.side == MB_PLATE; end++) {
            for (int hand = -1; hand <= 1 && wall->hosts[end] >= 0; hand += 2) {
                mb_xy corner = wall->ends[end] + mb_xy_right(wall->along) * (0.025f * hand);
                mb_xy past = corner + wall->along * (end ? 0.005f : -0.005f);
                bool under = mb_xy_dot(wall->ends[!end] - corner,
                                       mb_solid_normal(&walls->walls[wall->hosts[end]])) > 0;
                gaps += found_at(!under && is_air(faces, past), past);
            }
        }
        const mb_wall *next = wall->next[1] == MB_FREE_END ? NULL : &walls->walls[wall->next[1]];
        if (!next || next->section.side != wall->section.side || wall->section.side == MB_PLATE)
            continue;
        // The chamfer of a short tip may cut into the joint before it.
        float depth = mb_min(wall->section.depths[1], mb_min(wall->length, next->length) / 2);
        mb_xy bisector = mb_xy_unit(solid + mb_solid_normal(next));
        for (int i = 1; i < 10; i++) {
            for (int hand = -1; hand <= 1; hand += 2) {
                mb_xy point =
                    joint + (bisector + mb_xy_right(bisector) * 0.05f * hand) * (depth * i / 10);
                gaps += found_at(is_air(faces, point) &&
                                     !behind_a_wall(walls, joint + bisector * 1e-3f, point),
                                 point);
            }
        }
    }
    return gaps;
}

// A band's corner beyond a rail, or beyond a wall that does not hang from it.
static inline int count_pokes(const mb_walls *walls, const mb_faces *faces)
{
    int pokes = 0;
    for (int f = 0; f < faces->layers[MB_LAYER_BAND].count; f++) {
        const mb_face *face = &faces->layers[MB_LAYER_BAND].items[f];
        int own = 0;
        while (walls->walls[own].segment != face->segment)
            own++;
        mb_xy middle = (walls->walls[own].ends[0] + walls->walls[own].ends[1]) / 2;
        for (int c = 0; c < face->count; c++) {
            mb_xy corner = faces->corners.items[face->first + c];
            pokes += found_at(corner.x < -1e-3f || corner.x > MB_BOARD_WIDTH + 1e-3f, corner);
            for (const mb_wall *other = walls->walls; other < walls->walls + walls->count; other++)
                pokes += found_at(other != &walls->walls[own] && other->hosts[0] != own &&
                                      other->hosts[1] != own &&
                                      passes_through(other, middle, corner, MB_MIN_DEPTH + 1e-3f),
                                  corner);
        }
    }
    return pokes;
}

// Traces the camera's ray into the solid, and compares it with the receding face painted last.
static inline bool is_wrong_pixel(const mb_faces *faces, mb_xy pixel)
{
    if (!is_air(faces, pixel))
        return false;
    // Shares of MB_RECEDE, and 1 for the sky. A graze may count either way.
    float traced[2] = {1, 1}, painted = 1, span[2];
    for (int f = 0; f < faces->layers[MB_LAYER_BAND].count; f++) {
        const mb_face *face = &faces->layers[MB_LAYER_BAND].items[f];
        for (int i = 0; i < 2 && mb_boxes_meet(face->box, (mb_box){pixel, pixel}, 0.4f); i++)
            if (mb_convex_span(mb_face_polygon(faces, face), pixel, pixel - MB_RECEDE,
                               i ? 3e-3f : -3e-3f, span))
                traced[i] = mb_min(traced[i], span[0]);
    }
    for (int f = 0; f < faces->layers[MB_LAYER_RECEDING].count; f++) {
        const mb_face *face = &faces->layers[MB_LAYER_RECEDING].items[f];
        mb_xy normal = mb_face_normal(faces, face);
        if (mb_polygon_contains(mb_face_polygon(faces, face), pixel))
            painted = mb_xy_dot(pixel - faces->corners.items[face->first], normal) /
                      mb_xy_dot(MB_RECEDE, normal);
    }
    return painted < traced[0] || painted > traced[1];
}

// Faces that are missing, that should be hidden, or that are in the wrong order, over more than a
// tenth of a pixel.
static inline int count_wrong_pixels(const mb_faces *faces, int rays)
{
    int wrong = 0;
    mb_random random = {1};
    for (int ray = 0; ray < rays; ray++) {
        const mb_face *band =
            &faces->layers[MB_LAYER_BAND].items[ray % faces->layers[MB_LAYER_BAND].count];
        mb_xy near = faces->corners.items[band->first + mb_random_below(&random, band->count)];
        mb_xy pixel = near + MB_XY(mb_random_between(&random, -0.1f, 0.4f),
                                   mb_random_between(&random, -0.35f, 0.1f));
        wrong +=
            found_at(is_wrong_pixel(faces, pixel) && is_wrong_pixel(faces, pixel + 1e-3f), pixel);
    }
    return wrong;
}
