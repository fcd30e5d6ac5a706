#include "derby/art/bake/bake.h"

#include <glib.h>
#include <inttypes.h>

#include "derby/art/art.h"
#include "derby/art/bake/profile.h"
#include "derby/art/bake/room.h"
#include "derby/art/bake/sides.h"
#include "derby/board/hash.h"

enum {
    SIDE_SHARE = 20, // sides are settled by one race in this many
};

static const struct {
    int marbles, share; // it races one seed in `share`
    const char *sides, *room;
} fields[MB_BAKE_FIELDS] = {
    {6, 1, "sides, 6 marbles", "room, 6 marbles"},
    {50, 40, "sides, 50 marbles", "room, 50 marbles"},
    {500, 500, "sides, 500 marbles", "room, 500 marbles"},
};

static mb_races take_share(mb_races races, int share)
{
    races.last = races.first + (races.last - races.first) / share;
    return races;
}

mb_races mb_bake_races(const mb_art_bake_options *options, int field)
{
    mb_races all = {fields[field].marbles, options->first_seed, options->last_seed};
    if (!all.first && !all.last)
        all = (mb_races){all.marbles, 1, MB_DEFAULT_BAKE_SEEDS};
    return take_share(all, fields[field].share);
}

static void count_contact(void *tally, const mb_touch *touch)
{
    if (touch->segment >= 0)
        ((mb_contacts *)tally)[touch->segment].counts[touch->side > 0]++;
}

static bool choose_sides(mb_survey survey, const mb_art_bake_options *options, mb_walls *modules,
                         mb_error *error)
{
    size_t segments = survey.library->segments.count;
    g_autofree mb_contacts *contacts = g_new0(mb_contacts, segments * survey.workers);
    survey.touched = count_contact;
    survey.tallies = contacts;
    survey.tally_size = segments * sizeof *contacts;
    for (int field = 0; field < MB_BAKE_FIELDS; field++) {
        survey.races = take_share(mb_bake_races(options, field), SIDE_SHARE);
        survey.stage = fields[field].sides;
        if (!mb_survey_run(&survey, error))
            return false;
    }
    for (size_t i = segments; i < segments * survey.workers; i++)
        for (int side = 0; side < 2; side++)
            contacts[i % segments].counts[side] += contacts[i].counts[side];
    for (int i = 0; i < survey.library->modules.count; i++) {
        mb_walls_join(&modules[i], survey.library, i, NULL);
        mb_choose_sides(&modules[i], contacts);
    }
    return true;
}

static bool choose_depths(mb_survey survey, const mb_art_bake_options *options, mb_walls *modules,
                          mb_error *error)
{
    mb_rooms *rooms = mb_rooms_create(survey.library, modules, survey.workers, error);
    bool going = rooms;
    for (int field = 0; going && field < MB_BAKE_FIELDS; field++) {
        mb_rooms_prepare(rooms, &survey);
        survey.races = mb_bake_races(options, field);
        survey.stage = fields[field].room;
        going = mb_survey_run(&survey, error);
    }
    for (int i = 0; going && i < survey.library->modules.count; i++) {
        g_autoptr(GPtrArray) along = g_ptr_array_new_with_free_func(g_free);
        for (int wall = 0; wall < modules[i].count; wall++)
            g_ptr_array_add(along, mb_rooms_along(rooms, &modules[i].walls[wall]));
        mb_choose_depths(&modules[i], (float **)along->pdata);
    }
    mb_rooms_destroy(rooms);
    return going;
}

static void write_module(GString *text, const mb_module *module, const mb_walls *walls)
{
    char lines[MB_MAX_MODULE_SEGMENTS][24];
    for (const mb_wall *wall = walls->walls; wall < walls->walls + walls->count; wall++) {
        mb_section section = mb_turn_section(wall, wall->section);
        char *line = lines[wall->segment - module->first_segment];
        g_snprintf(line, sizeof lines[0], "%s 0.%02ld,0.%02ld", mb_side_names[section.side + 1],
                   lrintf(section.depths[0] * 100), lrintf(section.depths[1] * 100));
        if (section.side == MB_PLATE)
            *strchr(line, ' ') = 0;
    }
    g_string_append_printf(text, "\n# %s\n", module->name);
    for (int first = 0, next = 1; first < walls->count; next++) {
        if (next < walls->count && strcmp(lines[first], lines[next]) == 0)
            continue;
        g_string_append_printf(text, next - first > 1 ? "%s repeat %d\n" : "%s\n", lines[first],
                               next - first);
        first = next;
    }
}

char *mb_bake_fingerprint(const mb_library *library, mb_error *error)
{
    uint64_t hash = 0;
    for (int field = 0; field < 2; field++) {
        mb_race *race =
            mb_race_create(library, (mb_race_setup){1, .marbles = fields[field].marbles}, error);
        bool ran = race && mb_race_run(race, error);
        hash = ran ? mb_hash_bits(hash, mb_race_standing(race)->hash) : 0;
        mb_race_destroy(race);
        if (!ran)
            return NULL;
    }
    return g_strdup_printf("# The races of seed 1 hash to %016" PRIx64 ".\n", hash);
}

static char *write_bake(const mb_library *library, mb_races races, const char *fingerprint,
                        const mb_walls *modules)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    MB_BAKE_SIGN " --seeds %" PRIu64 "-%" PRIu64 ".\n%s"
                                 "art 1\nkernel %d\nmodules %016" PRIx64 "\n",
                    races.first, races.last, fingerprint, MB_KERNEL_VERSION, library->hash);
    for (int i = 0; i < library->modules.count; i++)
        write_module(text, &library->modules.items[i], &modules[i]);
    return g_string_free(text, FALSE);
}

char *mb_art_bake(const mb_library *library, const mb_art_bake_options *options, mb_error *error)
{
    bool usual = !options->first_seed && !options->last_seed;
    if (!usual && (options->first_seed < 1 || options->first_seed > options->last_seed ||
                   options->last_seed > MB_LAST_BAKE_SEED)) {
        mb_set_error(error, MB_BAD_INPUT,
                     "a bake uses seeds from 1 to %d; higher ones are kept for measuring",
                     MB_LAST_BAKE_SEED);
        return NULL;
    }
    mb_walls *modules = g_new0(mb_walls, library->modules.count);
    mb_survey survey = {library, .workers = mb_survey_workers(options->workers), options->progress};
    g_autofree char *fingerprint = mb_bake_fingerprint(library, error);
    char *text = fingerprint && choose_sides(survey, options, modules, error) &&
                         choose_depths(survey, options, modules, error)
                     ? write_bake(library, mb_bake_races(options, 0), fingerprint, modules)
                     : NULL;
    g_free(modules);
    return text;
}
