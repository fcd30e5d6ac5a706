#include "pipeline/export.h"

#include "export/csv.h"
#include "export/gltf.h"
#include "pipeline/mark.h"
#include "pipeline/production.h"
#include "pipeline/staging.h"

bool mb_export(const char *folder, const mb_export_options *options, bool *painted, mb_error *error)
{
    const char *path = options->path;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool scene = g_str_has_suffix(lower, ".glb");
    if (!scene && !g_str_has_suffix(lower, ".csv"))
        return mb_fail(error, MB_BAD_INPUT,
                       "cannot export '%s'; end the name with .glb for a scene or .csv for a table",
                       path);
    if (!options->force && !mb_check_replaceable(path, scene ? MB_GLTF_SIGN : MB_CSV_HEADER, error))
        return false;
    g_autoptr(mb_production) production = mb_production_open(folder, NULL, NULL, error);
    g_autoptr(mb_staging) staging = production ? mb_staging_for_file(path, error) : NULL;
    if (!staging)
        return false;
    const mb_recording *recording = production->recording;
    *painted = mb_recording_cast(recording)->painted;
    double from = options->from, to = options->to;
    bool written = scene ? mb_export_gltf(recording, &production->camera, from, to, staging->path,
                                          options->progress, error)
                         : mb_export_csv(recording, from, to, staging->path, error);
    return written && mb_staging_commit_file(staging, error);
}
