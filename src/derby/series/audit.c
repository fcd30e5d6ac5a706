#include "derby/series/audit.h"

#include <math.h>

#include "derby/board/grid.h"

static float turn(mb_point a, mb_point b, mb_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool crosses(const mb_segment *segment, mb_point from, mb_point to)
{
    return turn(segment->a, segment->b, from) * turn(segment->a, segment->b, to) <= 0 &&
           turn(from, to, segment->a) * turn(from, to, segment->b) < 0;
}

static void note_distance(mb_audit *audit, float distance2)
{
    audit->nearest_wall2 = distance2 < audit->nearest_wall2 ? distance2 : audit->nearest_wall2;
}

static void check_every_segment(const mb_board *board, mb_point from, mb_point to, mb_audit *audit)
{
    for (int i = 0; i < board->library->segments.count; i++) {
        mb_segment segment = mb_board_segment(board, i);
        audit->passed_through |= crosses(&segment, from, to);
        note_distance(audit, mb_segment_distance2(&segment, to));
    }
}

void mb_audit_move(const mb_board *board, mb_point from, mb_point to, int *level, mb_audit *audit)
{
    if (!(to.x > 0 && to.x < MB_BOARD_WIDTH && to.y > board->top - MB_MAX_MODULE_HEIGHT)) {
        audit->escaped = true;
        return;
    }
    float to_rail = MB_BOARD_WIDTH / 2 - fabsf(to.x - MB_BOARD_WIDTH / 2);
    note_distance(audit, to_rail * to_rail);
    // The grid has all segments within a radius, and so all that a shorter move could cross.
    float dx = to.x - from.x, dy = to.y - from.y;
    if (dx * dx + dy * dy >= MB_DISC_RADIUS * MB_DISC_RADIUS) {
        check_every_segment(board, from, to, audit);
        return;
    }
    if (to.y < 0 || to.y >= board->finish)
        return;
    const mb_library *library = board->library;
    while (to.y < board->tops[board->order[*level]])
        --*level;
    while (*level + 1 < library->modules.count && to.y >= board->tops[board->order[*level + 1]])
        ++*level;
    int module = board->order[*level];
    from.y -= board->tops[module];
    to.y -= board->tops[module];
    for (const uint16_t *wall = mb_walls_near(library, &library->modules.items[module], to); *wall;
         wall++) {
        if (*wall < MB_FIRST_SEGMENT_WALL)
            continue;
        const mb_segment *segment = &library->segments.items[*wall - MB_FIRST_SEGMENT_WALL];
        float distance2 = mb_segment_distance2(segment, to);
        note_distance(audit, distance2);
        audit->passed_through |= distance2 <= dx * dx + dy * dy && crosses(segment, from, to);
    }
}

static int lowest_of(const mb_disc *discs, int count)
{
    int lowest = 0;
    for (int i = 1; i < count; i++)
        if (discs[i].y > discs[lowest].y)
            lowest = i;
    return lowest;
}

mb_audit mb_audit_race(mb_race *race)
{
    const mb_board *board = mb_race_board(race);
    const mb_race_result *standing = mb_race_standing(race);
    int count = standing->setup.marbles, levels[MB_RACE_MAX_MARBLES] = {0}, leader = -1;
    mb_audit audit = {.nearest_wall2 = INFINITY, .half_leader = -1};
    mb_disc frames[2][MB_RACE_MAX_MARBLES];
    mb_race_discs(race, frames[0]);
    while (mb_race_step(race)) {
        mb_disc *now = frames[standing->steps % 2], *before = frames[1 - standing->steps % 2];
        mb_race_discs(race, now);
        for (int i = 0; i < count; i++) {
            if (now[i].gone)
                continue;
            mb_audit_move(board, (mb_point){before[i].x, before[i].y},
                          (mb_point){now[i].x, now[i].y}, &levels[i], &audit);
            if (audit.half_leader < 0 && now[i].y >= board->finish / 2)
                audit.half_leader = lowest_of(now, count);
        }
        if (standing->steps % MB_RACE_HZ == 0 && standing->finished == 0) {
            int lowest = lowest_of(now, count);
            audit.lead_changes += leader >= 0 && lowest != leader;
            leader = lowest;
        }
    }
    return audit;
}
