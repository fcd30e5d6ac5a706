#include "pipeline/bake.h"

#include <string.h>

#include "picture/picture.h"
#include "picture/png.h"
#include "pipeline/files.h"
#include "pipeline/inputs.h"
#include "pipeline/report.h"
#include "pipeline/staging.h"

static bool write_mosaic(const mb_mosaic *mosaic, const char *folder, const char *name,
                         mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return mb_png_write_mosaic(mosaic, path, error);
}

static bool simulate(const mb_episode *episode, const mb_mosaic *target, const char *folder,
                     mb_run run, mb_bake_result *result, mb_error *error)
{
    mb_bake_options options = {
        .target = target,
        .groups = episode->groups,
        .seed = episode->seed,
        .workers = run.workers,
    };
    g_autofree char *hash = mb_inputs_hash(episode, error);
    return hash && mb_write_file(folder, MB_INPUTS_FILE, hash, strlen(hash), error) &&
           write_mosaic(target, folder, "picture_target.png", error) &&
           episode->machine->bake(&options, folder, run.progress, result, error) &&
           write_mosaic(&result->picture, folder, "picture_result.png", error) &&
           mb_report_write(result, folder, error);
}

static bool keep_stalled(const mb_episode *episode, mb_staging *staging, const char *stalled,
                         mb_error *error)
{
    g_autofree char *out = g_build_filename(stalled, MB_OUT_FOLDER, NULL);
    return mb_inputs_save(episode, stalled, error) &&
           mb_staging_commit_folder(staging, out, MB_SOUNDTRACK_FILE, error);
}

static bool fail_unfinished(const mb_episode *episode, mb_staging *staging, const char *stalled,
                            const mb_bake_result *result, mb_error *error)
{
    g_autofree char *tally = mb_report_tally(result);
    g_autofree char *outcome =
        g_strdup_printf("the machine %s after %.1f s with %s",
                        result->stall ? "stalled" : "stopped", result->duration, tally);
    if (!stalled)
        return mb_fail(error, MB_FAILED, "%s", outcome);
    mb_error cause;
    if (!keep_stalled(episode, staging, stalled, &cause))
        return mb_fail(error, MB_FAILED, "%s, and the run was not kept: %s", outcome,
                       cause.message);
    g_autofree char *quoted = g_shell_quote(stalled);
    return mb_fail(error, MB_FAILED, "%s. To watch it: marbles render %s -o stalled.mp4", outcome,
                   quoted);
}

static bool bake_target(const mb_episode *episode, const mb_mosaic *target, const char *out,
                        const char *stalled, mb_run run, mb_bake_result *result, mb_error *error)
{
    g_autoptr(mb_staging) staging = mb_staging_for_folder(out, error);
    if (!staging || !simulate(episode, target, staging->path, run, result, error))
        return false;
    if (result->stall || (result->painted ? result->landed : result->correct) != result->marbles)
        return fail_unfinished(episode, staging, stalled, result, error);
    return mb_staging_commit_folder(staging, staging->target, MB_SOUNDTRACK_FILE, error);
}

bool mb_bake_into(const mb_episode *episode, const char *out, const char *stalled, mb_run run,
                  mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    mb_mosaic target;
    bool baked = mb_inputs_target(episode, run, &target, error) &&
                 bake_target(episode, &target, out, stalled, run, result, error);
    mb_mosaic_destroy(&target);
    return baked;
}

bool mb_bake(const char *folder, mb_run run, mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    g_autofree char *out = g_build_filename(folder, MB_OUT_FOLDER, NULL);
    g_autofree char *stalled = g_build_filename(folder, MB_STALLED_FOLDER, NULL);
    mb_episode episode;
    bool baked = mb_episode_read(folder, mb_machines, &episode, error) &&
                 mb_bake_into(&episode, out, stalled, run, result, error);
    mb_episode_destroy(&episode);
    return baked;
}

static bool check_fresh(const char *folder, const char *out, mb_error *error)
{
    mb_episode episode;
    g_autofree char *hash = mb_episode_read(folder, mb_machines, &episode, error)
                                ? mb_inputs_hash(&episode, error)
                                : NULL;
    mb_episode_destroy(&episode);
    if (!hash)
        return false;
    g_autofree char *path = g_build_filename(out, MB_INPUTS_FILE, NULL);
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *baked_hash = NULL;
    if (!g_file_get_contents(path, &baked_hash, NULL, NULL))
        return mb_fail(error, MB_BAD_INPUT, "%s has not been baked; run: marbles bake %s", folder,
                       quoted);
    return strcmp(hash, baked_hash) == 0 ||
           mb_fail(error, MB_BAD_INPUT,
                   "the settings or picture of %s changed after its bake; run: marbles bake %s",
                   folder, quoted);
}

mb_recording *mb_bake_open(const char *folder, mb_error *error)
{
    g_autofree char *out = g_build_filename(folder, MB_OUT_FOLDER, NULL);
    return check_fresh(folder, out, error) ? mb_recording_open(out, error) : NULL;
}
