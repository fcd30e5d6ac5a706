#include <inttypes.h>

#include "cli/art.h"
#include "derby/art/bake/bake.h"
#include "derby/art/bake/measure.h"

enum {
    MEASURED_SEEDS = 2000, // by default, with six marbles; fewer with more
};

static char *seeds, *marbles;

static void tell_culprit(cli_call *call, cJSON *worst, const mb_art *art, const mb_culprit *culprit)
{
    double time = (double)culprit->step / MB_RACE_HZ;
    g_string_append(call->text, "  ");
    cJSON *object = cli_tell_segment(call, worst, art->library, culprit->segment);
    g_string_append_printf(
        call->text,
        "\n    %" PRId64 " frames; %.3f deep at %.2f,%.2f (seed %" PRIu64 ", %s, %.2f s)\n",
        culprit->overlaps.over_005, culprit->deepest, culprit->at.x, culprit->at.y,
        culprit->race.seed, mb_mode_names[culprit->race.mode], time);
    cJSON_AddNumberToObject(object, "over_005", culprit->overlaps.over_005);
    cJSON_AddNumberToObject(object, "over_014", culprit->overlaps.over_014);
    cJSON_AddNumberToObject(object, "deepest", culprit->deepest);
    cJSON_AddNumberToObject(object, "seed", culprit->race.seed);
    cJSON_AddStringToObject(object, "mode", mb_mode_names[culprit->race.mode]);
    cJSON_AddNumberToObject(object, "time_s", time);
}

static void tell_count(cli_call *call, const char *key, int64_t count, int64_t of)
{
    g_string_append_printf(call->text, "%-16s%" PRId64, key, count);
    g_string_append_printf(call->text, of ? " (%.6f%%)\n" : "\n", 100.0 * count / MAX(of, 1));
    cJSON_AddNumberToObject(call->json, key, count);
}

static void tell_share(cli_call *call, const char *key, double part, double whole)
{
    double share = whole > 0 ? part / whole : 0;
    g_string_append_printf(call->text, "%-16s%.3f\n", key, share);
    cJSON_AddNumberToObject(call->json, key, share);
}

static bool measure(cli_call *call, const mb_art *art, mb_error *error)
{
    mb_races races = {MB_RACE_DEFAULT_MARBLES, .first = MB_LAST_BAKE_SEED + 1};
    if (!cli_read_marbles(marbles, &races.marbles, error))
        return false;
    races.last = MB_LAST_BAKE_SEED + MEASURED_SEEDS * MB_RACE_DEFAULT_MARBLES / races.marbles;
    if (!cli_read_seeds(seeds, &races, error))
        return false;
    if (races.first <= MB_LAST_BAKE_SEED)
        return mb_fail(error, MB_BAD_INPUT, "seeds up to %d are the bake's; measure on higher ones",
                       MB_LAST_BAKE_SEED);
    mb_measure result;
    if (!mb_art_measure(art, races, call->run.workers, call->run.progress, &result, error))
        return false;
    mb_wall_lengths lengths = mb_measure_lengths(art);
    tell_count(call, "races", (int64_t)(races.last + 1 - races.first) * MB_MODE_COUNT, 0);
    tell_count(call, "marble_frames", result.overlaps.frames, 0);
    tell_count(call, "over_005", result.overlaps.over_005, result.overlaps.frames);
    tell_count(call, "over_014", result.overlaps.over_014, result.overlaps.frames);
    tell_share(call, "deep_share", lengths.deep, lengths.slabs);
    tell_share(call, "plate_share", lengths.plates, lengths.plates + lengths.slabs);
    cJSON *worst = cJSON_AddArrayToObject(call->json, "worst");
    g_string_append(call->text, result.culprits ? "worst\n" : "");
    for (int i = 0; i < result.culprits; i++)
        tell_culprit(call, worst, art, &result.worst[i]);
    return true;
}

static bool run_measure(cli_call *call, mb_error *error)
{
    return cli_with_art(call, measure, error);
}

const cli_command cli_art_measure = {
    .name = "art measure",
    .summary = "Count the frames in which a marble is drawn inside a wall, on unseen seeds.",
    .example = "marbles art measure --seeds 100001-100100 --marbles 50 --json",
    .options = {(const GOptionEntry[]){
                    CLI_OPTION("seeds", 0, &seeds, "A-B",
                               "Seeds to race in each mode, from 100001 up"),
                    CLI_OPTION("marbles", 0, &marbles, "N", "Marbles in each race (default: 6)"),
                    {0}},
                cli_modules_options, cli_bake_file_options},
    .run = run_measure,
};
