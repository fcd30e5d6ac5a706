#include "derby/board/outline.h"

#include <math.h>

#include "base/trig.h"

// Radians between the segments of a bend. A marble at full speed rattles over much more.
#define SMOOTH_TURN (11 * MB_PI / 180)
// A tight bend turns by more instead, since each segment near a marble costs time.
#define SHORTEST_CHORD 0.6

mb_pair mb_snap(mb_pair point)
{
    // Adding zero turns -0 into 0.
    return (mb_pair){rint(point.x * 1000) / 1000 + 0.0, rint(point.y * 1000) / 1000 + 0.0};
}

static bool add(mb_words *words, mb_outline *outline, mb_pair point)
{
    point = mb_snap(point);
    if (outline->count > 0 && outline->points[outline->count - 1].x == point.x &&
        outline->points[outline->count - 1].y == point.y)
        return true;
    if (outline->count == MB_COUNT(outline->points))
        return mb_words_fail(words, "a module can have at most %d segments",
                             MB_MAX_MODULE_SEGMENTS);
    outline->points[outline->count++] = point;
    return true;
}

static int pieces_of_bend(double turn, double length)
{
    return (int)fmax(2, ceil(fmin(turn / SMOOTH_TURN, length / SHORTEST_CHORD)));
}

static bool add_arc(mb_words *words, mb_outline *outline, mb_pair centre, double radius,
                    double from, double turn, int pieces)
{
    if (radius <= 0)
        return mb_words_fail(words, "a radius must be more than 0");
    for (int i = 0; i <= pieces; i++) {
        double angle = from + turn * i / pieces;
        if (!add(words, outline,
                 (mb_pair){centre.x + radius * mb_cos(angle), centre.y + radius * mb_sin(angle)}))
            return false;
    }
    return true;
}

static bool read_arc(mb_words *words, mb_outline *outline)
{
    mb_pair centre;
    double radius, from, to;
    if (!mb_words_pair(words, "the arc's centre as X,Y", &centre) ||
        !mb_words_number(words, "the arc's radius", &radius) ||
        !mb_words_number(words, "the arc's first angle", &from) ||
        !mb_words_number(words, "the arc's last angle", &to))
        return false;
    double turn = (to - from) * MB_PI / 180;
    return add_arc(words, outline, centre, radius, from * MB_PI / 180, turn,
                   pieces_of_bend(fabs(turn), fabs(turn) * radius));
}

// A quadratic Bezier curve from the last point.
static bool read_curve(mb_words *words, mb_outline *outline)
{
    mb_pair pull, end;
    if (outline->count == 0)
        return mb_words_fail(words, "a curve needs a point before it to start from");
    if (!mb_words_pair(words, "the point that pulls the curve, as X,Y", &pull) ||
        !mb_words_pair(words, "the curve's end as X,Y", &end))
        return false;
    mb_pair start = outline->points[outline->count - 1];
    mb_pair in = {pull.x - start.x, pull.y - start.y}, out = {end.x - pull.x, end.y - pull.y};
    double turn = fabs(mb_atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y));
    mb_pair chord = {in.x + out.x, in.y + out.y};
    int pieces = pieces_of_bend(turn, sqrt(chord.x * chord.x + chord.y * chord.y));
    for (int i = 1; i <= pieces; i++) {
        double t = (double)i / pieces;
        if (!add(words, outline,
                 (mb_pair){start.x + t * (2 - t) * in.x + t * t * out.x,
                           start.y + t * (2 - t) * in.y + t * t * out.y}))
            return false;
    }
    return true;
}

bool mb_read_path(mb_words *words, bool closed, mb_outline *outline)
{
    outline->count = 0;
    for (;;) {
        mb_pair point;
        bool added;
        if (mb_words_take(words, "arc"))
            added = read_arc(words, outline);
        else if (mb_words_take(words, "curve"))
            added = read_curve(words, outline);
        else if (mb_words_take_pair(words, &point))
            added = add(words, outline, point);
        else
            break;
        if (!added)
            return false;
    }
    if (outline->count < (closed ? 3 : 2))
        return mb_words_expected(words, "a point such as 2.5,4");
    return !closed || add(words, outline, outline->points[0]);
}

bool mb_read_peg(mb_words *words, mb_outline *outline)
{
    mb_pair centre;
    double radius;
    int sides;
    outline->count = 0;
    return mb_words_pair(words, "the peg's centre as X,Y", &centre) &&
           mb_words_number(words, "the peg's radius", &radius) &&
           mb_words_count(words, "the number of sides", 3, 64, &sides) &&
           add_arc(words, outline, centre, radius, -MB_PI / 2, 2 * MB_PI * (sides - 1) / sides,
                   sides - 1) &&
           (outline->count >= 3 || mb_words_fail(words, "the peg is too small")) &&
           add(words, outline, outline->points[0]);
}
