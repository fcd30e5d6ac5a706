#include "pipeline/export.h"

#include "export/csv.h"
#include "pipeline/bake.h"
#include "pipeline/files.h"
#include "pipeline/staging.h"

bool mb_export(const char *folder, double from, double to, const char *path, bool *painted,
               mb_error *error)
{
    if (!mb_check_extension(path, ".csv", "a table", error))
        return false;
    mb_recording *recording = mb_bake_open(folder, error);
    *painted = recording && mb_recording_cast(recording)->painted;
    g_autoptr(mb_staging) staging = recording ? mb_staging_for_file(path, error) : NULL;
    bool written = staging && mb_export_csv(recording, from, to, staging->path, error) &&
                   mb_staging_commit_file(staging, staging->target, error);
    mb_recording_close(recording);
    return written;
}
