// Points and polygons in the plane of the board. Lengths are board units, and y runs down.
#pragma once

#include <stdbool.h>

#include "base/vec.h"

typedef float mb_xy __attribute__((ext_vector_type(2)));
#define MB_XY(x, y) ((mb_xy){(x), (y)})

// The projection: everything recedes along this vector, up and to the right.
#define MB_RECEDE MB_XY(0.3f, -0.24f)
// Points closer than this are the same point.
#define MB_SAME_POINT 1e-4f

enum {
    MB_MAX_CORNERS = 24
};

// Convex, and clockwise as seen.
typedef struct {
    mb_xy corners[MB_MAX_CORNERS];
    int count;
} mb_convex;

// Any simple polygon, clockwise as seen, whose corners are kept elsewhere.
typedef struct {
    const mb_xy *corners;
    int count;
} mb_polygon;

typedef struct {
    mb_xy low, high;
} mb_box;

#define MB_POLYGON(convex) ((mb_polygon){(convex)->corners, (convex)->count})

static inline float mb_xy_dot(mb_xy a, mb_xy b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive when b is clockwise of a, as seen.
static inline float mb_xy_cross(mb_xy a, mb_xy b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float mb_xy_length(mb_xy v)
{
    return sqrtf(mb_xy_dot(v, v));
}

static inline mb_xy mb_xy_unit(mb_xy v)
{
    return v / mb_xy_length(v);
}

// A quarter turn clockwise: the right hand of someone who travels along v.
static inline mb_xy mb_xy_right(mb_xy v)
{
    return MB_XY(-v.y, v.x);
}

static inline mb_xy mb_xy_at_angle(double angle)
{
    return MB_XY((float)mb_cos(angle), (float)mb_sin(angle));
}

static inline bool mb_xy_same(mb_xy a, mb_xy b)
{
    return fabsf(a.x - b.x) <= MB_SAME_POINT && fabsf(a.y - b.y) <= MB_SAME_POINT;
}

static inline bool mb_boxes_meet(mb_box a, mb_box b, float slack)
{
    return a.low.x <= b.high.x + slack && b.low.x <= a.high.x + slack &&
           a.low.y <= b.high.y + slack && b.low.y <= a.high.y + slack;
}

static inline mb_xy mb_corner_after(mb_polygon polygon, int corner)
{
    return polygon.corners[corner + 1 < polygon.count ? corner + 1 : 0];
}

float mb_segment_distance(mb_xy a, mb_xy b, mb_xy point);

// Negative for corners that run anticlockwise.
float mb_polygon_area(mb_polygon polygon);
mb_box mb_polygon_box(mb_polygon polygon);
bool mb_polygon_contains(mb_polygon polygon, mb_xy point);
// To the outline, and negative inside.
float mb_polygon_distance(mb_polygon polygon, mb_xy point);

// Keeps what is not ahead of the line through `point` whose normal is `outward`.
void mb_convex_clip(mb_convex *convex, mb_xy point, mb_xy outward);
// What the polygon passes over as it moves from offset `from` to offset `to`.
mb_convex mb_convex_sweep(mb_polygon convex, mb_xy from, mb_xy to);
// The shares of the way from a to b between which the line is at least `inset` inside.
// False if it never is.
bool mb_convex_span(mb_polygon convex, mb_xy a, mb_xy b, float inset, float span[2]);
// Whether they share more than a sliver.
bool mb_convex_overlap(mb_polygon a, mb_polygon b);
