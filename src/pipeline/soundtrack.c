#include "pipeline/soundtrack.h"

#include "pipeline/bake.h"
#include "pipeline/files.h"
#include "pipeline/staging.h"
#include "sound/sound.h"

bool mb_soundtrack_write(const mb_recording *recording, const char *path, mb_run run,
                         mb_error *error)
{
    mb_sound_options options = {
        .duration = mb_recording_duration(recording),
        .progress = run.progress,
    };
    options.hits = mb_recording_hits(recording, &options.hit_count);
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
    return staging && mb_sound_write(&options, staging->path, error) &&
           mb_staging_commit_file(staging, staging->target, error);
}

char *mb_soundtrack_path(const char *folder)
{
    return g_build_filename(folder, MB_OUT_FOLDER, MB_SOUNDTRACK_FILE, NULL);
}

bool mb_soundtrack(const char *folder, mb_run run, mb_error *error)
{
    g_autofree char *path = mb_soundtrack_path(folder);
    mb_recording *recording = mb_bake_open(folder, error);
    bool written = recording && mb_soundtrack_write(recording, path, run, error);
    mb_recording_close(recording);
    return written;
}
