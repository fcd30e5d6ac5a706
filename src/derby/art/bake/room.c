#include "derby/art/bake/room.h"

#include <glib.h>

#include "derby/art/bake/nearby.h"
#include "derby/art/bake/profile.h"
#include "derby/art/band.h"

// Marbles are shrunk by this much, so that one which merely rests on a neighbouring wall or on a
// tip is not in the slab. The difference is given back.
#define GRAZE 0.02f
#define SHRUNK (MB_DISC_RADIUS - GRAZE)
#define DEEPEST (MB_MAX_DEPTH + MB_ROOM_MARGIN + GRAZE)

typedef struct {
    mb_xy start, along, solid;
    mb_convex band; // as it would be drawn at DEEPEST, with x along it and y into it
    float stations_per_unit;
    int first_station, last_station;
} slab;

typedef struct {
    float closest, second; // the second is from another race than the closest
    uint64_t race;
} station;

typedef struct {
    const mb_rooms *rooms;
    station *stations;
} tally;

struct mb_rooms {
    slab *slabs; // by segment
    mb_nearby nearby;
    tally *tallies;
    int workers;
};

static void note(station *at, float room, uint64_t race)
{
    if (race != at->race)
        at->second = mb_min(at->second, mb_max(at->closest, room));
    if (room < at->closest) {
        at->closest = room;
        at->race = race;
    }
}

// The shallowest point of the band that the marble covers; its y is infinite if there is none.
static mb_xy shallowest(mb_polygon band, mb_xy centre)
{
    mb_xy best = centre - MB_XY(0, SHRUNK);
    if (mb_polygon_contains(band, best))
        return best;
    best.y = INFINITY;
    for (int i = 0; i < band.count; i++) {
        mb_xy a = band.corners[i], run = mb_corner_after(band, i) - a;
        float length2 = mb_xy_dot(run, run), across = mb_xy_cross(run, centre - a);
        float chord2 = SHRUNK * SHRUNK * length2 - across * across;
        if (chord2 <= 0)
            continue;
        float middle = mb_xy_dot(run, centre - a), half = sqrtf(chord2);
        float from = mb_max(middle - half, 0), to = mb_min(middle + half, length2);
        mb_xy point = a + run * ((run.y > 0 ? from : to) / length2);
        if (from <= to && point.y < best.y)
            best = point;
    }
    return best;
}

static void seen(void *context, const mb_sighting *sighting)
{
    tally *own = context;
    const mb_nearby *nearby = &own->rooms->nearby;
    uint64_t race =
        (sighting->race.seed * MB_MODE_COUNT + sighting->race.mode) * MB_RACE_MAX_MARBLES +
        sighting->race.marbles;
    for (const mb_spot *spot = sighting->spots; spot < sighting->spots + sighting->count; spot++) {
        for (int link = mb_nearby_first(nearby, spot); link;
             link = nearby->links.items[link].next) {
            const slab *near = &own->rooms->slabs[nearby->links.items[link].thing];
            mb_xy from_start = spot->at - near->start;
            mb_xy centre = {mb_xy_dot(from_start, near->along), mb_xy_dot(from_start, near->solid)};
            mb_xy point = centre.y > 0 ? shallowest(MB_POLYGON(&near->band), centre) : INFINITY;
            if (point.y == INFINITY)
                continue;
            int before =
                near->first_station + (int)mb_clamp(point.x * near->stations_per_unit, 0,
                                                    near->last_station - near->first_station - 1);
            note(&own->stations[before], point.y - GRAZE - MB_ROOM_MARGIN, race);
            note(&own->stations[before + 1], point.y - GRAZE - MB_ROOM_MARGIN, race);
        }
    }
}

static bool add_slabs(mb_rooms *rooms, const mb_walls *chosen, int module, int *stations)
{
    g_autofree mb_walls *walls = g_memdup2(chosen, sizeof *chosen);
    for (int i = 0; i < walls->count; i++)
        walls->walls[i].section.depths[0] = walls->walls[i].section.depths[1] = DEEPEST;
    for (int i = 0; i < walls->count; i++) {
        const mb_wall *wall = &walls->walls[i];
        int count = mb_station_count(wall);
        slab *added = &rooms->slabs[wall->segment];
        *added = (slab){wall->ends[0],
                        wall->along,
                        mb_solid_normal(wall),
                        mb_wall_band(walls, i, DEEPEST),
                        (count - 1) / wall->length,
                        *stations,
                        *stations + count - 1};
        *stations += count;
        if (wall->section.side != MB_PLATE &&
            !mb_nearby_add(&rooms->nearby, module, MB_POLYGON(&added->band), SHRUNK, wall->segment))
            return false;
        for (int corner = 0; corner < added->band.count; corner++) {
            mb_xy from_start = added->band.corners[corner] - added->start;
            added->band.corners[corner] =
                MB_XY(mb_xy_dot(from_start, added->along), mb_xy_dot(from_start, added->solid));
        }
    }
    return true;
}

mb_rooms *mb_rooms_create(const mb_library *library, const mb_walls *modules, int workers,
                          mb_error *error)
{
    mb_rooms *rooms = g_new(mb_rooms, 1);
    *rooms = (mb_rooms){g_new(slab, library->segments.count), .tallies = g_new0(tally, workers),
                        workers};
    int stations = 0;
    bool built = mb_nearby_init(&rooms->nearby, library);
    for (int i = 0; built && i < library->modules.count; i++)
        built = add_slabs(rooms, &modules[i], i, &stations);
    if (!built) {
        mb_rooms_destroy(rooms);
        (void)mb_out_of_memory(error);
        return NULL;
    }
    for (int worker = 0; worker < workers; worker++) {
        rooms->tallies[worker] = (tally){rooms, g_new(station, stations)};
        for (int i = 0; i < stations; i++)
            rooms->tallies[worker].stations[i] = (station){INFINITY, INFINITY, 0};
    }
    return rooms;
}

void mb_rooms_destroy(mb_rooms *rooms)
{
    if (!rooms)
        return;
    for (int worker = 0; worker < rooms->workers; worker++)
        g_free(rooms->tallies[worker].stations);
    mb_nearby_free(&rooms->nearby);
    g_free(rooms->tallies);
    g_free(rooms->slabs);
    g_free(rooms);
}

void mb_rooms_prepare(mb_rooms *rooms, mb_survey *survey)
{
    survey->touched = NULL;
    survey->seen = seen;
    survey->every = 1;
    survey->tallies = rooms->tallies;
    survey->tally_size = sizeof(tally);
    survey->workers = rooms->workers;
}

// One freak race may not pinch a slab to a sliver, but nor may its marble be drawn deep inside.
float *mb_rooms_along(const mb_rooms *rooms, const mb_wall *wall)
{
    int first = rooms->slabs[wall->segment].first_station, count = mb_station_count(wall);
    float *along = g_new(float, count);
    for (int i = 0; i < count; i++) {
        station all = {INFINITY, INFINITY, 0};
        for (int worker = 0; worker < rooms->workers; worker++) {
            station one = rooms->tallies[worker].stations[first + i];
            note(&all, one.closest, one.race);
            all.second = mb_min(all.second, one.second);
        }
        along[i] = mb_min(all.second, all.closest + MB_DISC_RADIUS / 2);
    }
    return along;
}
