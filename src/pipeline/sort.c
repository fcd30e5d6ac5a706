#include "pipeline/sort.h"

#include <string.h>

#include "pipeline/files.h"
#include "pipeline/inputs.h"

static char *stalled_folder(const mb_film_options *options)
{
    if (options->form == MB_FILM_FRAMES)
        return g_build_filename(options->path, MB_STALLED_FOLDER, NULL);
    int stem = (int)(strrchr(options->path, '.') - options->path);
    return g_strdup_printf("%.*s." MB_STALLED_FOLDER, stem, options->path);
}

static bool bake_and_film(const mb_episode *episode, const mb_film_options *options, mb_run run,
                          mb_bake_result *result, mb_frame_range *frames, mb_error *error)
{
    g_autoptr(mb_staging) staging = mb_film_prepare(options, error);
    if (!staging)
        return false;
    g_autofree char *out = g_build_filename(staging->folder, MB_OUT_FOLDER, NULL);
    g_autofree char *soundtrack = g_build_filename(out, MB_SOUNDTRACK_FILE, NULL);
    g_autofree char *stalled = stalled_folder(options);
    if (!mb_bake_into(episode, out, stalled, run, result, error))
        return false;
    mb_recording *recording = mb_recording_open(out, error);
    bool written =
        recording && mb_film_write(recording, soundtrack, options, staging, run, frames, error);
    mb_recording_close(recording);
    return written;
}

bool mb_sort(const mb_settings *settings, const mb_film_options *options, mb_run run,
             mb_bake_result *result, mb_frame_range *frames, mb_error *error)
{
    *result = (mb_bake_result){0};
    mb_episode episode;
    bool sorted = mb_episode_check(settings, mb_machines, &episode, error) &&
                  bake_and_film(&episode, options, run, result, frames, error);
    mb_episode_destroy(&episode);
    return sorted;
}
