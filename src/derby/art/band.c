#include "derby/art/band.h"

// A mitre may reach this many depths from its joint, and is bevelled beyond that.
#define SLAB_MITRE 1.75f
// Marbles touch a plate's corners, so those are bevelled sooner and further.
#define PLATE_MITRE 1.08f
#define PLATE_BEVEL 0.8f
// Like a mitre, a reach for a host stays a marble's radius inside the module's margin.
#define LONGEST_REACH 0.6f

// One end of a band. Hand 0 is the left and hand 1 the right.
typedef struct {
    mb_xy corners[2];
    mb_xy nose;         // where a chamfer starts
    mb_xy bevel, point; // a line that cuts off the mitre's point: a place on it, and its normal
    bool chamfered, bevelled;
} band_end;

// How far the band stands from its line on one hand, toward the right.
static float offset(const mb_wall *wall, int hand, int end, float limit)
{
    mb_side side = wall->section.side;
    float sign = hand ? 1 : -1;
    return side == MB_PLATE    ? sign * MB_MIN_DEPTH
           : side * sign > 0.f ? sign * mb_min(wall->section.depths[end], limit)
                               : 0;
}

static mb_xy beyond(const mb_wall *wall, int end)
{
    return end ? wall->along : -wall->along;
}

// Carries a corner on until it meets its host, or the wall after it if the host ends there.
static mb_xy reach_host(const mb_walls *walls, const mb_wall *wall, int end, mb_xy corner, int host)
{
    mb_xy way = beyond(wall, end);
    if (host == MB_RAIL) {
        float distance = ((corner.x < 1 ? 0 : MB_BOARD_WIDTH) - corner.x) / way.x;
        return distance > 0 && distance < LONGEST_REACH ? corner + way * distance : corner;
    }
    for (int i = -1; i < 2 && host != MB_FREE_END; i++) {
        int index = i < 0 ? host : walls->walls[host].next[i];
        const mb_wall *met = index == MB_FREE_END ? wall : &walls->walls[index];
        float distance =
            mb_xy_cross(met->ends[0] - corner, met->along) / mb_xy_cross(way, met->along);
        if (met != wall && distance > 0 && distance < LONGEST_REACH &&
            mb_segment_distance(met->ends[0], met->ends[1], corner + way * distance) <
                MB_MIN_DEPTH / 4)
            return corner + way * distance;
    }
    return corner;
}

// Each hand's edge meets the neighbour's edge on the same hand, whichever way either faces.
static void mitre(const mb_walls *walls, const mb_wall *wall, int end, float limit, band_end *cut)
{
    const mb_wall *next = &walls->walls[wall->next[end]];
    mb_xy joint = wall->ends[end], way = beyond(wall, end), right = mb_xy_right(wall->along);
    mb_xy slant =
        (right + mb_xy_right(next->along)) / mb_max(1 + mb_xy_dot(wall->along, next->along), 0.01f);
    bool plate = wall->section.side == MB_PLATE;
    for (int hand = 0; hand < 2; hand++) {
        float own = offset(wall, hand, end, limit), other = offset(next, hand, !end, limit);
        float shared = fabsf(own) < fabsf(other) ? own : other;
        float width = plate ? shared : own;
        float overhang = mb_xy_dot(slant * width, way);
        // On a short tooth the mitre would run out past the far end; the clip alone is right.
        bool fits = -overhang < mb_min(wall->length, next->length) / 2;
        cut->corners[hand] = joint + (fits ? slant : right) * width;
        if (!plate && own != 0 && next->section.side != wall->section.side) {
            if (overhang < 0 && mb_is_hung_joint(walls, wall, end)) {
                cut->corners[hand] =
                    reach_host(walls, wall, end, joint + right * own, wall->next[end]);
            } else {
                cut->nose = joint + slant * shared;
                cut->chamfered = true;
            }
        }
        if (overhang > 0 && mb_xy_length(slant) > (plate ? PLATE_MITRE : SLAB_MITRE)) {
            cut->point = mb_xy_unit(slant * width);
            cut->bevel = joint + cut->point * fabsf(width) * (plate ? PLATE_BEVEL : SLAB_MITRE);
            cut->bevelled = true;
        }
    }
}

static band_end cut_end(const mb_walls *walls, const mb_wall *wall, int end, float limit)
{
    band_end cut = {.chamfered = false};
    if (wall->next[end] != MB_FREE_END) {
        mitre(walls, wall, end, limit, &cut);
        return cut;
    }
    int host = wall->hosts[end];
    for (int hand = 0; hand < 2; hand++) {
        mb_xy square = wall->ends[end] + mb_xy_right(wall->along) * offset(wall, hand, end, limit);
        cut.corners[hand] = reach_host(walls, wall, end, square, host);
    }
    cut.nose = wall->ends[end] + mb_solid_normal(wall) * MB_MIN_DEPTH;
    cut.chamfered = host == MB_FREE_END && wall->section.side != MB_PLATE;
    return cut;
}

// At 45 degrees; on a leg too short for that, straight to the other end's corner.
static void chamfer(mb_convex *band, const mb_wall *wall, int end, const band_end cuts[2])
{
    mb_xy way = beyond(wall, end), solid = mb_solid_normal(wall), slope = solid - way;
    mb_xy to_corner = cuts[!end].corners[wall->section.side > 0] - cuts[end].nose;
    if (!cuts[!end].chamfered && mb_xy_dot(to_corner, solid + way) > 0)
        slope = to_corner;
    mb_xy normal = mb_xy_right(slope);
    mb_convex_clip(band, cuts[end].nose, mb_xy_dot(normal, way) > 0 ? normal : -normal);
}

// This is the clip at an inside bend, the stop at a divider, and what keeps a thin shape's bands
// from poking through its far side.
static void clip_by_wall(mb_convex *band, const mb_wall *wall, const mb_wall *other)
{
    float span[2];
    mb_xy normal = mb_xy_right(other->along);
    float first = mb_xy_dot(wall->ends[0] - other->ends[0], normal);
    float second = mb_xy_dot(wall->ends[1] - other->ends[0], normal);
    bool straddles = mb_min(first, second) < -MB_MIN_DEPTH && mb_max(first, second) > MB_MIN_DEPTH;
    if (!straddles && mb_convex_span(MB_POLYGON(band), other->ends[0], other->ends[1], 1e-3f, span))
        mb_convex_clip(band, other->ends[0], first + second > 0 ? -normal : normal);
}

mb_convex mb_wall_band(const mb_walls *walls, int index, float limit)
{
    const mb_wall *wall = &walls->walls[index];
    band_end cuts[2] = {cut_end(walls, wall, 0, limit), cut_end(walls, wall, 1, limit)};
    mb_convex band = {
        {cuts[0].corners[0], cuts[1].corners[0], cuts[1].corners[1], cuts[0].corners[1]}, 4};
    for (int end = 0; end < 2; end++) {
        if (cuts[end].bevelled)
            mb_convex_clip(&band, cuts[end].bevel, cuts[end].point);
        if (cuts[end].chamfered)
            chamfer(&band, wall, end, cuts);
    }
    mb_convex_clip(&band, MB_XY(0, 0), MB_XY(-1, 0));
    mb_convex_clip(&band, MB_XY(MB_BOARD_WIDTH, 0), MB_XY(1, 0));
    // Neighbours go first: after their clip, the line of a wall further on seldom has to cut.
    for (int end = 0; end < 2 && wall->section.side != MB_PLATE; end++)
        if (wall->next[end] != MB_FREE_END)
            clip_by_wall(&band, wall, &walls->walls[wall->next[end]]);
    mb_box box = mb_polygon_box(MB_POLYGON(&band));
    for (int i = 0; i < walls->count; i++) {
        const mb_wall *other = &walls->walls[i];
        // A plate is too thin to poke through anything but the face of a slab that it hangs under.
        bool stops = wall->section.side != MB_PLATE;
        for (int end = 0; end < 2; end++)
            stops |=
                i == wall->hosts[end] && mb_xy_dot(beyond(wall, end), mb_solid_normal(other)) < 0;
        if (i != index && stops &&
            mb_boxes_meet(box, mb_polygon_box((mb_polygon){other->ends, 2}), 0))
            clip_by_wall(&band, wall, other);
    }
    return band;
}
