#include "derby/art/walls.h"

// An end this near a line lies on it. Modules are typed with two or three decimals.
#define ON_LINE 0.02f

// The ends of a module's segments are numbered 2 * segment + (0 for a, 1 for b).
static mb_xy end_point(const mb_segment *segments, int end)
{
    return mb_xy_of(end & 1 ? segments[end / 2].b : segments[end / 2].a);
}

// Where three ends meet, the two of one prop join, and the third lies on them.
static void pair_ends(const mb_segment *segments, int count, int *partners)
{
    for (int end = 0; end < 2 * count; end++)
        partners[end] = MB_FREE_END;
    for (int pass = 0; pass < 3; pass++) {
        for (int end = 0; end < 2 * count; end++) {
            int last = pass == 0 && end + 1 < 2 * count ? end + 1 : 2 * count - 1;
            for (int other = end + 1; other <= last && partners[end] == MB_FREE_END; other++) {
                if (partners[other] == MB_FREE_END && other / 2 != end / 2 &&
                    (pass == 2 || segments[end / 2].prop == segments[other / 2].prop) &&
                    mb_xy_same(end_point(segments, end), end_point(segments, other))) {
                    partners[end] = other;
                    partners[other] = end;
                }
            }
        }
    }
}

static void add_shape(mb_walls *walls, const mb_segment *segments, int first_segment,
                      const int *partners, int start, bool *used)
{
    mb_shape_walls shape = {.first = walls->count, .closed = partners[start] != MB_FREE_END};
    for (int end = start; end != MB_FREE_END && !used[end / 2]; end = partners[end ^ 1]) {
        mb_xy from = end_point(segments, end), to = end_point(segments, end ^ 1);
        used[end / 2] = true;
        walls->walls[walls->count] = (mb_wall){
            .ends = {from, to},
            .along = mb_xy_unit(to - from),
            .length = mb_xy_length(to - from),
            .next = {walls->count - 1, walls->count + 1},
            .hosts = {MB_FREE_END, MB_FREE_END},
            .segment = first_segment + end / 2,
            .reversed = end & 1,
        };
        walls->count++;
    }
    shape.count = walls->count - shape.first;
    walls->walls[shape.first].next[0] = shape.closed ? walls->count - 1 : MB_FREE_END;
    walls->walls[walls->count - 1].next[1] = shape.closed ? shape.first : MB_FREE_END;
    walls->shapes[walls->shape_count++] = shape;
}

static int find_host(const mb_walls *walls, int index, int end)
{
    const mb_wall *wall = &walls->walls[index];
    mb_xy point = wall->ends[end];
    if (point.x < ON_LINE || point.x > MB_BOARD_WIDTH - ON_LINE)
        return MB_RAIL;
    for (int i = 0; i < walls->count; i++) {
        const mb_xy *ends = walls->walls[i].ends;
        if (i != index && i != wall->next[!end] &&
            mb_segment_distance(ends[0], ends[1], point) < ON_LINE)
            return i;
    }
    return MB_FREE_END;
}

void mb_walls_join(mb_walls *walls, const mb_library *library, int module,
                   const mb_section *sections)
{
    int first = library->modules.items[module].first_segment;
    int count = library->modules.items[module].segment_count;
    const mb_segment *segments = library->segments.items + first;
    int partners[2 * MB_MAX_MODULE_SEGMENTS] = {0};
    bool used[MB_MAX_MODULE_SEGMENTS] = {0};
    pair_ends(segments, count, partners);
    walls->count = walls->shape_count = 0;
    for (int loops = 0; loops < 2; loops++)
        for (int end = 0; end < 2 * count; end++)
            if (!used[end / 2] && (loops || partners[end] == MB_FREE_END))
                add_shape(walls, segments, first, partners, end, used);
    for (int i = 0; i < walls->count; i++) {
        mb_wall *wall = &walls->walls[i];
        for (int end = 0; end < 2; end++)
            if (wall->next[end] == MB_FREE_END)
                wall->hosts[end] = find_host(walls, i, end);
        if (sections)
            wall->section = mb_turn_section(wall, sections[wall->segment]);
    }
}

mb_section mb_turn_section(const mb_wall *wall, mb_section section)
{
    return wall->reversed ? (mb_section){-section.side, {section.depths[1], section.depths[0]}}
                          : section;
}

mb_side mb_enclosed_side(const mb_walls *walls, mb_shape_walls shape)
{
    const mb_wall *first = &walls->walls[shape.first], *last = first + shape.count - 1;
    bool on_one_rail = first->hosts[0] == MB_RAIL && last->hosts[1] == MB_RAIL &&
                       fabsf(first->ends[0].x - last->ends[1].x) < 2 * ON_LINE;
    float area = 0;
    for (const mb_wall *wall = first; wall <= last; wall++)
        area += mb_xy_cross(wall->ends[0] - first->ends[0], wall->ends[1] - first->ends[0]);
    return !shape.closed && !on_one_rail ? MB_PLATE : area > 0 ? MB_SOLID_RIGHT : MB_SOLID_LEFT;
}

bool mb_is_hung_joint(const mb_walls *walls, const mb_wall *wall, int end)
{
    const mb_wall *next = &walls->walls[wall->next[end]];
    return next->section.side != wall->section.side && mb_xy_dot(wall->along, next->along) < 0.7f;
}
