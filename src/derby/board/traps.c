#include "derby/board/traps.h"

#include <math.h>
#include <stdlib.h>

#include "derby/board/grid.h"

// A marble takes over 4 s to roll 3 units down a slope flatter than this.
#define LEAST_SLOPE 0.02f
// How far one segment's end may pass through another and still be a joint.
#define JOINT_SLACK 0.002f

enum {
    SPOTS_PER_UNIT = 40,
    COLUMNS = (int)MB_BOARD_WIDTH * SPOTS_PER_UNIT,
};

// What is known of a spot, as a place for a marble's centre.
enum {
    FREE = 1,
    REACHED = 2, // from the top, by any path
    DRAINS = 4,  // to the bottom, by a path that never rises
};

typedef struct {
    const mb_library *library;
    const mb_module *module;
    int spot_count;
    uint8_t *spots; // row by row
    int *queue;
} survey;

int mb_line_nearest(const mb_library *library, const mb_module *module, mb_point point)
{
    const mb_segment *segments = library->segments.items + module->first_segment;
    const mb_segment *nearest = segments;
    for (int i = 1; i < module->segment_count; i++)
        if (mb_segment_distance2(&segments[i], point) < mb_segment_distance2(nearest, point))
            nearest = &segments[i];
    return library->props.items[nearest->prop].line;
}

// Whether the ends of `other` lie well to each side of the segment's line.
static bool straddles(const mb_segment *segment, const mb_segment *other)
{
    float dx = segment->b.x - segment->a.x, dy = segment->b.y - segment->a.y;
    float slack = JOINT_SLACK * sqrtf(dx * dx + dy * dy);
    float a = dx * (other->a.y - segment->a.y) - dy * (other->a.x - segment->a.x);
    float b = dx * (other->b.y - segment->a.y) - dy * (other->b.x - segment->a.x);
    return fminf(a, b) < -slack && fmaxf(a, b) > slack;
}

static bool find_crossing(const mb_library *library, const mb_module *module, mb_error *error)
{
    const mb_segment *segments = library->segments.items + module->first_segment;
    for (int i = 0; i < module->segment_count; i++)
        for (int j = 0; j < i; j++)
            if (straddles(&segments[i], &segments[j]) && straddles(&segments[j], &segments[i]))
                return mb_fail(error, MB_BAD_INPUT,
                               "%s:%d: the segment from %.2f,%.2f to %.2f,%.2f crosses one from "
                               "line %d; end it on the other instead",
                               module->file, library->props.items[segments[i].prop].line,
                               segments[i].a.x, segments[i].a.y, segments[i].b.x, segments[i].b.y,
                               library->props.items[segments[j].prop].line);
    return true;
}

static mb_point centre_of(int spot)
{
    int row = spot / COLUMNS, column = spot % COLUMNS;
    return (mb_point){(column + 0.5f) / SPOTS_PER_UNIT, (row + 0.5f) / SPOTS_PER_UNIT};
}

static bool is_free(const survey *s, mb_point point)
{
    if (point.x < MB_DISC_RADIUS || point.x > MB_BOARD_WIDTH - MB_DISC_RADIUS)
        return false;
    for (const uint16_t *wall = mb_walls_near(s->library, s->module, point); *wall; wall++)
        if (*wall >= MB_FIRST_SEGMENT_WALL &&
            mb_segment_distance2(&s->library->segments.items[*wall - MB_FIRST_SEGMENT_WALL],
                                 point) < MB_DISC_RADIUS * MB_DISC_RADIUS)
            return false;
    return true;
}

// Marks the free spots that the first `move_count` moves lead to from `start`.
static void flood(survey *s, int start, uint8_t mark, int move_count)
{
    // No move wraps around to another row, since the spots along the rails are not free.
    static const int moves[] = {-1, 1, -COLUMNS, COLUMNS};
    int queued = 0;
    s->queue[queued++] = start;
    s->spots[start] |= mark;
    for (int i = 0; i < queued; i++) {
        for (int move = 0; move < move_count; move++) {
            int next = s->queue[i] + moves[move];
            if (next >= 0 && next < s->spot_count && (s->spots[next] & (FREE | mark)) == FREE) {
                s->spots[next] |= mark;
                s->queue[queued++] = next;
            }
        }
    }
}

static bool find_pocket(const survey *s, mb_error *error)
{
    for (int spot = s->spot_count - 1; spot >= 0; spot--) {
        if ((s->spots[spot] & (REACHED | DRAINS)) != REACHED)
            continue;
        mb_point at = centre_of(spot);
        return mb_fail(error, MB_BAD_INPUT,
                       "%s:%d: a marble would be trapped at %.2f,%.2f; give it a way down that is "
                       "wider than %.2f",
                       s->module->file, mb_line_nearest(s->library, s->module, at), at.x, at.y,
                       2 * MB_DISC_RADIUS);
    }
    return true;
}

static bool find_level_stretch(const survey *s, mb_error *error)
{
    for (int i = 0; i < s->module->segment_count; i++) {
        const mb_segment *segment = &s->library->segments.items[s->module->first_segment + i];
        mb_point a = segment->a, b = segment->b;
        if (fabsf(b.y - a.y) >= LEAST_SLOPE * fabsf(b.x - a.x))
            continue;
        for (int column = (int)(fminf(a.x, b.x) * SPOTS_PER_UNIT);
             column < (int)(fmaxf(a.x, b.x) * SPOTS_PER_UNIT); column++) {
            int row = (int)((fminf(a.y, b.y) - MB_DISC_RADIUS) * SPOTS_PER_UNIT) - 1;
            if (s->spots[row * COLUMNS + column] & REACHED)
                return mb_fail(error, MB_BAD_INPUT,
                               "%s:%d: a marble could rest on the level stretch from %.2f,%.2f to "
                               "%.2f,%.2f; tilt it",
                               s->module->file, s->library->props.items[segment->prop].line, a.x,
                               a.y, b.x, b.y);
        }
    }
    return true;
}

static bool search(survey *s, mb_error *error)
{
    for (int spot = 0; spot < s->spot_count; spot++)
        s->spots[spot] = is_free(s, centre_of(spot)) ? FREE : 0;
    flood(s, COLUMNS / 2, REACHED, 4);
    flood(s, s->spot_count - COLUMNS / 2, DRAINS, 3);
    return find_pocket(s, error) && find_level_stretch(s, error);
}

bool mb_find_traps(const mb_library *library, const mb_module *module, mb_error *error)
{
    if (!find_crossing(library, module, error))
        return false;
    int count = module->height * SPOTS_PER_UNIT * COLUMNS;
    survey s = {library, module, count, calloc(count, 1), malloc(count * sizeof *s.queue)};
    bool clear = s.spots && s.queue ? search(&s, error) : mb_out_of_memory(error);
    free(s.spots);
    free(s.queue);
    return clear;
}
