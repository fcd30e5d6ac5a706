#include "derby/art/bake/measure.h"

#include <glib.h>

#include "derby/art/bake/nearby.h"

#define SLIGHT 0.05f
#define DEEP 0.14f
#define DEEP_SLAB 0.2f

typedef struct {
    const mb_art *art;
    const mb_nearby *nearby; // a thing is a face's index * MB_LAYER_COUNT + its layer
    mb_culprit *segments;
    int64_t frames;
} tally;

static bool list_faces(mb_nearby *nearby, const mb_art *art)
{
    bool listed = mb_nearby_init(nearby, art->library);
    for (int module = 0; module < art->library->modules.count; module++) {
        const mb_faces *faces = &art->modules[module];
        for (int layer = MB_LAYER_CORE; layer <= MB_LAYER_LIP; layer++)
            for (int i = 0; listed && i < faces->layers[layer].count; i++)
                listed = mb_nearby_add(nearby, module,
                                       mb_face_polygon(faces, &faces->layers[layer].items[i]),
                                       MB_DISC_RADIUS - SLIGHT, i * MB_LAYER_COUNT + layer);
    }
    return listed;
}

// Equal overlaps go to the earlier race, so that the order of the workers does not matter.
static void add_culprit(mb_culprit *sum, const mb_culprit *more)
{
    mb_overlaps overlaps = {0, sum->overlaps.over_005 + more->overlaps.over_005,
                            sum->overlaps.over_014 + more->overlaps.over_014,
                            sum->overlaps.covered + more->overlaps.covered};
    if (more->deepest > sum->deepest ||
        (more->deepest == sum->deepest &&
         (more->race.seed != sum->race.seed ? more->race.seed < sum->race.seed
                                            : more->race.mode < sum->race.mode)))
        *sum = *more;
    sum->overlaps = overlaps;
}

static void seen(void *context, const mb_sighting *sighting)
{
    tally *own = context;
    const mb_nearby_link *links = own->nearby->links.items;
    own->frames += sighting->marbles;
    for (const mb_spot *spot = sighting->spots; spot < sighting->spots + sighting->count; spot++) {
        const mb_faces *faces = &own->art->modules[spot->module];
        float deepest = SLIGHT;
        int segment = -1;
        for (int link = mb_nearby_first(own->nearby, spot); link; link = links[link].next) {
            int thing = links[link].thing;
            const mb_face *face =
                &faces->layers[thing % MB_LAYER_COUNT].items[thing / MB_LAYER_COUNT];
            float overlap =
                MB_DISC_RADIUS - mb_polygon_distance(mb_face_polygon(faces, face), spot->at);
            if (overlap > deepest) {
                deepest = overlap;
                segment = face->segment;
            }
        }
        if (segment >= 0)
            add_culprit(&own->segments[segment],
                        &(mb_culprit){segment,
                                      {0, 1, deepest > DEEP, deepest > MB_DISC_RADIUS},
                                      deepest,
                                      sighting->race,
                                      sighting->step,
                                      spot->at});
    }
}

static int worst_first(const void *first, const void *second)
{
    const mb_culprit *a = first, *b = second;
    return a->overlaps.over_005 != b->overlaps.over_005
               ? (a->overlaps.over_005 < b->overlaps.over_005 ? 1 : -1)
               : a->segment - b->segment;
}

static void sum_up(const mb_library *library, mb_culprit *segments, mb_measure *measure)
{
    qsort(segments, library->segments.count, sizeof *segments, worst_first);
    for (int i = 0; i < library->segments.count && segments[i].overlaps.over_005; i++) {
        int module = library->segments.items[segments[i].segment].module;
        measure->overlaps.over_005 += segments[i].overlaps.over_005;
        measure->overlaps.over_014 += segments[i].overlaps.over_014;
        measure->overlaps.covered += segments[i].overlaps.covered;
        measure->modules_over_005[module] += segments[i].overlaps.over_005;
        measure->modules_over_014[module] += segments[i].overlaps.over_014;
        if (i < MB_MAX_CULPRITS)
            measure->worst[measure->culprits++] = segments[i];
    }
}

bool mb_art_measure(const mb_art *art, mb_races races, int workers, mb_progress progress,
                    mb_measure *measure, mb_error *error)
{
    workers = mb_survey_workers(workers);
    size_t count = art->library->segments.count;
    mb_nearby nearby = {0};
    mb_culprit *segments = g_new0(mb_culprit, count * workers + 1);
    tally *tallies = g_new(tally, workers);
    for (int i = 0; i < workers; i++)
        tallies[i] = (tally){art, &nearby, segments + i * count, 0};
    mb_survey survey = {art->library,  races,   .seen = seen, .every = 2, tallies,
                        sizeof(tally), workers, progress,     "measuring"};
    bool done =
        (list_faces(&nearby, art) || mb_out_of_memory(error)) && mb_survey_run(&survey, error);
    mb_nearby_free(&nearby);
    *measure = (mb_measure){.culprits = 0};
    for (int i = 0; i < workers; i++)
        measure->overlaps.frames += tallies[i].frames;
    for (size_t i = count; i < count * workers; i++)
        add_culprit(&segments[i % count], &segments[i]);
    sum_up(art->library, segments, measure);
    g_free(tallies);
    g_free(segments);
    return done;
}

// A chamfer, or a prop too narrow to hold the depth, counts against the share.
mb_wall_lengths mb_measure_lengths(const mb_art *art)
{
    enum {
        SAMPLES = 50
    };
    mb_wall_lengths lengths = {0};
    for (int i = 0; i < art->library->segments.count; i++) {
        const mb_segment *segment = &art->library->segments.items[i];
        mb_section section = art->sections[i];
        mb_xy a = mb_xy_of(segment->a), run = mb_xy_of(segment->b) - a;
        mb_xy inward = mb_xy_right(mb_xy_unit(run)) * (section.side * (DEEP_SLAB - MB_SAME_POINT));
        *(section.side == MB_PLATE ? &lengths.plates : &lengths.slabs) += mb_xy_length(run);
        for (int sample = 0; section.side != MB_PLATE && sample < SAMPLES; sample++) {
            float share = (sample + 0.5f) / SAMPLES;
            if (section.depths[0] + (section.depths[1] - section.depths[0]) * share >= DEEP_SLAB &&
                mb_front_covers(&art->modules[segment->module], a + run * share + inward))
                lengths.deep += mb_xy_length(run) / SAMPLES;
        }
    }
    return lengths;
}
