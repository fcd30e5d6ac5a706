#include "pipeline/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/staging.h"

enum {
    OPEN_FOLDERS = 8,
    REMOVAL_TRIES = 10, // another thread may still be adding files
};

void mb_set_write_error(mb_error *error, const char *path)
{
    int cause = errno;
    if (cause == ENOENT)
        mb_set_error(error, MB_BAD_INPUT, "cannot write %s: its folder does not exist", path);
    else
        mb_set_error(error,
                     cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO
                         ? MB_FAILED
                         : MB_BAD_INPUT,
                     "cannot write %s: %s", path, g_strerror(cause));
}

bool mb_make_folder(const char *path, mb_error *error)
{
    return g_mkdir_with_parents(path, ACCESSPERMS) == 0 || mb_fail_to_write(error, path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void mb_remove_folder(const char *path)
{
    for (int try = 0; try < REMOVAL_TRIES; try++)
        if (nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0)
            return;
}

bool mb_write_file(const char *folder, const char *name, const char *bytes, size_t size,
                   mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
    if (!staging)
        return false;
    FILE *file = fopen(staging->path, "wbe");
    bool written = file && (size == 0 || fwrite(bytes, size, 1, file));
    if (file && fclose(file) != 0)
        written = false;
    return written ? mb_staging_commit_file(staging, error) : mb_fail_to_write(error, path);
}

bool mb_check_extension(const char *path, const char *extension, const char *kind, mb_error *error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, extension) ||
           mb_fail(error, MB_BAD_INPUT, "cannot write %s as '%s'; end the name with %s", kind, path,
                   extension);
}

GBytes *mb_file_bytes(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

char *mb_read_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

// The system lets go of a lock however the process ends. A file system that has none is no error.
bool mb_lock_folder(const char *folder, bool alone, int *lock, mb_error *error)
{
    *lock = open(folder, O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0)
        return mb_fail_to_write(error, folder);
    if (flock(*lock, (alone ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    mb_unlock_folder(*lock);
    *lock = -1;
    return mb_fail(error, MB_FAILED, "another run is using %s; let it end first", folder);
}

void mb_unlock_folder(int lock)
{
    if (lock >= 0)
        close(lock);
}
