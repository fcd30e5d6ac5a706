#include "pipeline/files.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>

#include "pipeline/staging.h"

void mb_set_write_error(mb_error *error, const char *path)
{
    int cause = errno;
    if (cause == ENOENT)
        mb_set_error(error, MB_BAD_INPUT, "cannot write %s: its folder does not exist", path);
    else
        mb_set_error(error,
                     cause == ENOSPC || cause == EDQUOT || cause == EIO ? MB_FAILED : MB_BAD_INPUT,
                     "cannot write %s: %s", path, g_strerror(cause));
}

bool mb_make_folder(const char *path, mb_error *error)
{
    return g_mkdir_with_parents(path, ACCESSPERMS) == 0 || mb_fail_to_write(error, path);
}

bool mb_write_file(const char *folder, const char *name, const char *bytes, size_t size,
                   mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
    g_autoptr(GError) failure = NULL;
    if (!staging)
        return false;
    if (!g_file_set_contents(staging->path, bytes, (gssize)size, &failure))
        return mb_fail(error, MB_FAILED, "cannot write %s: %s", path, failure->message);
    return mb_staging_commit_file(staging, staging->target, error);
}

bool mb_check_extension(const char *path, const char *extension, const char *kind, mb_error *error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, extension) ||
           mb_fail(error, MB_BAD_INPUT, "cannot write %s as '%s'; end the name with %s", kind, path,
                   extension);
}
