#include "derby/art/bake/profile.h"

#include <glib.h>

#include "derby/art/bake/copies.h"

#define TAPER 0.5f      // the most that depth rises in a unit of length
#define SHORT_TIP 1.3f  // length
#define TIP_PRICE 0.09f // the most by which its joint is deeper than marbles left room for
#define GRAIN 0.01f     // of a baked depth
// A lone ledge is a wedge only where that is this much deeper, on average, than an even slab.
#define WEDGE_GAIN 1.15f

// A station of a run: walls in a row through whose joints depth flows.
typedef struct {
    float *depth;
    float along; // from the start of the run
} station;

static float *end_station(const mb_walls *walls, float **rooms, int wall, int end)
{
    return &rooms[wall][end ? mb_station_count(&walls->walls[wall]) - 1 : 0];
}

// With `ends_only`, just two for each wall.
static GArray *list_stations(const mb_walls *walls, float **rooms, int first, int count,
                             bool ends_only)
{
    GArray *run = g_array_new(FALSE, FALSE, sizeof(station));
    float start = 0;
    for (int w = first; w < first + count; w++) {
        const mb_wall *wall = &walls->walls[w];
        for (int i = 0, last = mb_station_count(wall) - 1; i <= last; i += ends_only ? last : 1)
            g_array_append_vals(run, &(station){&rooms[w][i], start + wall->length * i / last}, 1);
        start += wall->length;
    }
    return run;
}

// The two stations of a joint are in one place, so this also makes them equal.
static void taper(station *run, int count)
{
    for (int i = 1; i < count; i++)
        *run[i].depth =
            mb_min(*run[i].depth, *run[i - 1].depth + TAPER * (run[i].along - run[i - 1].along));
    for (int i = count - 2; i >= 0; i--)
        *run[i].depth =
            mb_min(*run[i].depth, *run[i + 1].depth + TAPER * (run[i + 1].along - run[i].along));
}

// The area of the profile that never rises on the way out from `peak`; `apply` lowers it to that.
static float fall_from(station *run, int count, int peak, bool apply)
{
    float area = 0;
    for (int way = -1; way <= 1; way += 2) {
        float depth = *run[peak].depth;
        for (int i = peak + way; i >= 0 && i < count; i += way) {
            depth = mb_min(depth, *run[i].depth);
            area += depth * fabsf(run[i].along - run[i - way].along);
            if (apply)
                *run[i].depth = depth;
        }
    }
    return area;
}

// A run may thin toward its tips, but never pinches and swells again.
static void remove_lumps(station *run, int count)
{
    int best = 0;
    float most = 0;
    for (int peak = 0; peak < count; peak++) {
        float area = fall_from(run, count, peak, false);
        if (area > most) {
            most = area;
            best = peak;
        }
    }
    fall_from(run, count, best, true);
}

// The deepest that a straight edge can end, if it starts at `start`.
static float straight_end(const station *run, int count, float start, float slack)
{
    float end = *run[count - 1].depth, length = run[count - 1].along - run[0].along;
    for (int i = 1; i < count; i++)
        end = mb_min(end, start + (*run[i].depth + slack - start) * length /
                                      (run[i].along - run[0].along));
    return end;
}

static void lay_edge(station *run, int count, float start, float end)
{
    float length = run[count - 1].along - run[0].along;
    for (int i = 0; i < count; i++)
        *run[i].depth = start + (end - start) * (run[i].along - run[0].along) / length;
}

// The deepest even slab or wedge under the stations. One straight edge cannot have a lump.
// A lone ledge's wedge may use up the margin between its ends, or else one touch under the tip
// would leave all of it a sliver.
static void straighten(station *run, int count, bool lone)
{
    float even = MB_MAX_DEPTH;
    for (int i = 0; i < count; i++)
        even = mb_min(even, *run[i].depth);
    float best[2] = {even, even}, to_beat = 2 * even * (lone ? WEDGE_GAIN : 1);
    for (int grains = 0; *run[0].depth - grains * GRAIN > even - GRAIN; grains++) {
        float start = mb_max(*run[0].depth - grains * GRAIN, even),
              end = straight_end(run, count, start, lone ? MB_ROOM_MARGIN : 0);
        if (end >= MB_MIN_DEPTH - MB_SAME_POINT && start + end > to_beat) {
            best[0] = start;
            best[1] = end;
            to_beat = start + end + MB_SAME_POINT;
        }
    }
    lay_edge(run, count, best[0], best[1]);
}

// A short, thin tip on a deep slab reads as a separate piece glued on. The two share one even
// taper instead, as far as that is worth its price in overlap.
static void ease_tip(const mb_walls *walls, float **rooms, int index, int end)
{
    const mb_wall *tip = &walls->walls[index], *slab = &walls->walls[tip->next[!end]];
    if (tip->next[end] != MB_FREE_END || tip->hosts[end] != MB_FREE_END ||
        tip->length > SHORT_TIP || tip->section.side == MB_PLATE)
        return;
    float *joint = end_station(walls, rooms, index, !end),
          point = *end_station(walls, rooms, index, end);
    float far = *end_station(walls, rooms, tip->next[!end], !end);
    float even = point + (far - point) * tip->length / (tip->length + slab->length);
    *joint = mb_clamp(even, *joint, *joint + TIP_PRICE);
    *end_station(walls, rooms, tip->next[!end], end) = *joint;
}

static void smooth_walls(const mb_walls *walls, float **rooms, int first, int count, bool ends_only)
{
    g_autoptr(GArray) run = list_stations(walls, rooms, first, count, ends_only);
    taper((station *)run->data, run->len);
    remove_lumps((station *)run->data, run->len);
}

static void profile_run(const mb_walls *walls, float **rooms, int first, int count)
{
    smooth_walls(walls, rooms, first, count, false);
    for (int w = first; w < first + count; w++) {
        g_autoptr(GArray) stations = list_stations(walls, rooms, w, 1, false);
        straighten((station *)stations->data, stations->len, count == 1);
    }
    smooth_walls(walls, rooms, first, count, true);
    for (int end = 0; end < 2 && count > 1; end++)
        ease_tip(walls, rooms, end ? first + count - 1 : first, end);
}

// Copies that are solid on different sides, like the two walls of a chute, keep their own depths.
static void share_thinnest(mb_walls *walls, mb_copy copy, void *context)
{
    float **rooms = context;
    for (int place = 0; place < copy.from.count; place++)
        if (mb_copy_side(copy, walls->walls[copy.from.first + place].section.side) !=
            walls->walls[mb_copy_wall(copy, place)].section.side)
            return;
    for (int place = 0; place < copy.from.count; place++) {
        int from = copy.from.first + place, to = mb_copy_wall(copy, place);
        int last = mb_station_count(&walls->walls[to]) - 1;
        int last_from = mb_station_count(&walls->walls[from]) - 1;
        for (int i = 0; i <= last; i++) {
            float *room = &rooms[to][copy.backward ? last - i : i];
            *room = mb_min(*room, rooms[from][i * last_from / last]);
        }
    }
}

void mb_choose_depths(mb_walls *walls, float **rooms)
{
    for (int w = 0; w < walls->count; w++) {
        float deepest = walls->walls[w].section.side == MB_PLATE ? MB_MIN_DEPTH : MB_MAX_DEPTH;
        for (int i = 0; i < mb_station_count(&walls->walls[w]); i++)
            rooms[w][i] = mb_clamp(rooms[w][i], MB_MIN_DEPTH, deepest);
    }
    mb_each_copy(walls, share_thinnest, rooms);
    for (int first = 0, last = 0; last < walls->count; last++) {
        const mb_wall *wall = &walls->walls[last];
        if (wall->next[1] != last + 1 || mb_is_hung_joint(walls, wall, 1)) {
            profile_run(walls, rooms, first, last + 1 - first);
            first = last + 1;
        }
    }
    // A tie between two equally good profiles may have gone differently in two copies.
    mb_each_copy(walls, share_thinnest, rooms);
    for (int w = 0; w < walls->count; w++) {
        for (int end = 0; end < 2; end++) {
            float depth = *end_station(walls, rooms, w, end);
            walls->walls[w].section.depths[end] = floorf(depth / GRAIN + 0.05f) * GRAIN;
        }
    }
}
