#include "derby/art/plane.h"

float mb_segment_distance(mb_xy a, mb_xy b, mb_xy point)
{
    mb_xy run = b - a;
    float share = mb_xy_dot(point - a, run) / mb_max(mb_xy_dot(run, run), 1e-12f);
    return mb_xy_length(point - a - run * mb_clamp(share, 0, 1));
}

float mb_polygon_area(mb_polygon polygon)
{
    float twice = 0;
    for (int i = 2; i < polygon.count; i++)
        twice += mb_xy_cross(polygon.corners[i - 1] - polygon.corners[0],
                             polygon.corners[i] - polygon.corners[0]);
    return twice / 2;
}

mb_box mb_polygon_box(mb_polygon polygon)
{
    mb_box box = {MB_XY(INFINITY, INFINITY), MB_XY(-INFINITY, -INFINITY)};
    for (int i = 0; i < polygon.count; i++) {
        mb_xy corner = polygon.corners[i];
        box.low = MB_XY(mb_min(box.low.x, corner.x), mb_min(box.low.y, corner.y));
        box.high = MB_XY(mb_max(box.high.x, corner.x), mb_max(box.high.y, corner.y));
    }
    return box;
}

bool mb_polygon_contains(mb_polygon polygon, mb_xy point)
{
    bool inside = false;
    for (int i = 0; i < polygon.count; i++) {
        mb_xy a = polygon.corners[i], b = mb_corner_after(polygon, i);
        if ((a.y > point.y) != (b.y > point.y) &&
            (mb_xy_cross(b - a, point - a) > 0) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

float mb_polygon_distance(mb_polygon polygon, mb_xy point)
{
    float nearest = INFINITY;
    for (int i = 0; i < polygon.count; i++)
        nearest = mb_min(
            nearest, mb_segment_distance(polygon.corners[i], mb_corner_after(polygon, i), point));
    return mb_polygon_contains(polygon, point) ? -nearest : nearest;
}

// Edges too short to have a direction are never made.
static void add_corner(mb_convex *convex, mb_xy corner)
{
    bool repeats = convex->count > 0 && (mb_xy_same(corner, convex->corners[convex->count - 1]) ||
                                         mb_xy_same(corner, convex->corners[0]));
    if (!repeats && convex->count < MB_MAX_CORNERS)
        convex->corners[convex->count++] = corner;
}

void mb_convex_clip(mb_convex *convex, mb_xy point, mb_xy outward)
{
    mb_convex kept = {.count = 0};
    for (int i = 0; i < convex->count; i++) {
        mb_xy a = convex->corners[i], b = mb_corner_after(MB_POLYGON(convex), i);
        float ahead_a = mb_xy_dot(a - point, outward), ahead_b = mb_xy_dot(b - point, outward);
        if (ahead_a <= 0)
            add_corner(&kept, a);
        if ((ahead_a <= 0) != (ahead_b <= 0))
            add_corner(&kept, a + (b - a) * (ahead_a / (ahead_a - ahead_b)));
    }
    *convex = kept;
}

mb_convex mb_convex_sweep(mb_polygon convex, mb_xy from, mb_xy to)
{
    mb_convex swept = {.count = 0};
    for (int i = 0; i < convex.count; i++) {
        mb_xy a = convex.corners[i], b = mb_corner_after(convex, i);
        mb_xy offset = mb_xy_cross(b - a, to - from) < 0 ? to : from;
        add_corner(&swept, a + offset);
        add_corner(&swept, b + offset);
    }
    return swept;
}

bool mb_convex_span(mb_polygon convex, mb_xy a, mb_xy b, float inset, float span[2])
{
    span[0] = 0;
    span[1] = 1;
    for (int i = 0; i < convex.count; i++) {
        mb_xy corner = convex.corners[i];
        mb_xy inward = mb_xy_right(mb_xy_unit(mb_corner_after(convex, i) - corner));
        float in_a = mb_xy_dot(a - corner, inward) - inset;
        float in_b = mb_xy_dot(b - corner, inward) - inset;
        if (in_a < 0 && in_b < 0)
            return false;
        if (in_a < 0)
            span[0] = mb_max(span[0], in_a / (in_a - in_b));
        if (in_b < 0)
            span[1] = mb_min(span[1], in_a / (in_a - in_b));
    }
    return convex.count > 2 && span[0] < span[1];
}

bool mb_convex_overlap(mb_polygon a, mb_polygon b)
{
    mb_convex shared = mb_convex_sweep(a, 0, 0);
    for (int i = 0; i < b.count; i++)
        mb_convex_clip(&shared, b.corners[i], mb_xy_right(b.corners[i] - mb_corner_after(b, i)));
    return mb_polygon_area(MB_POLYGON(&shared)) > 1e-5f;
}
