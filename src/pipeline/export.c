#include "pipeline/export.h"

#include "export/csv.h"
#include "pipeline/files.h"
#include "pipeline/production.h"
#include "pipeline/staging.h"

bool mb_export(const char *folder, double from, double to, const char *path, bool *painted,
               mb_error *error)
{
    if (!mb_check_extension(path, ".csv", "a table", error))
        return false;
    g_autoptr(mb_production) production = mb_production_open(folder, NULL, NULL, error);
    const mb_recording *recording = production ? production->recording : NULL;
    *painted = recording && mb_recording_cast(recording)->painted;
    g_autoptr(mb_staging) staging = recording ? mb_staging_for_file(path, error) : NULL;
    return staging && mb_export_csv(recording, from, to, staging->path, error) &&
           mb_staging_commit_file(staging, staging->target, error);
}
