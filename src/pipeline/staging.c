#include "pipeline/staging.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "pipeline/files.h"

enum {
    OPEN_FOLDERS = 8,
    REMOVAL_TRIES = 10, // another thread may still be adding files
};

// Held around each change of a final name, so that an interrupt never lands inside one.
static GMutex lock;
static GSList *live;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(const char *folder)
{
    for (int try = 0; try < REMOVAL_TRIES; try++)
        if (nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0)
            return;
}

static char *follow_links(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static mb_staging *create(const char *target, mode_t kind, mb_error *error)
{
    struct stat status;
    bool exists = stat(target, &status) == 0;
    if (!exists && errno != ENOENT) {
        mb_set_write_error(error, target);
        return NULL;
    }
    if (exists && (status.st_mode & S_IFMT) != kind) {
        mb_set_error(error, MB_BAD_INPUT, "%s exists and is not a %s; move it or use another name",
                     target, kind == S_IFDIR ? "folder" : "file");
        return NULL;
    }
    g_autofree char *real = follow_links(target);
    g_autofree char *parent = g_path_get_dirname(real);
    g_autofree char *folder = g_build_filename(parent, ".marbles-XXXXXX", NULL);
    mb_staging *staging = NULL;
    g_mutex_lock(&lock);
    if (g_mkdtemp(folder)) {
        staging = g_new(mb_staging, 1);
        staging->path = g_build_filename(folder, "partial", NULL);
        staging->folder = g_steal_pointer(&folder);
        staging->target = g_steal_pointer(&real);
        live = g_slist_prepend(live, staging);
    } else {
        mb_set_write_error(error, target);
    }
    g_mutex_unlock(&lock);
    return staging;
}

mb_staging *mb_staging_for_file(const char *target, mb_error *error)
{
    return create(target, S_IFREG, error);
}

mb_staging *mb_staging_for_folder(const char *target, mb_error *error)
{
    mb_staging *staging = create(target, S_IFDIR, error);
    if (staging && mkdir(staging->path, ACCESSPERMS) != 0) {
        mb_set_write_error(error, target);
        g_clear_pointer(&staging, mb_staging_destroy);
    }
    return staging;
}

void mb_staging_destroy(mb_staging *staging)
{
    if (!staging)
        return;
    g_mutex_lock(&lock);
    remove_folder(staging->folder);
    live = g_slist_remove(live, staging);
    g_mutex_unlock(&lock);
    g_free(staging->target);
    g_free(staging->folder);
    g_free(staging->path);
    g_free(staging);
}

bool mb_staging_commit_file(mb_staging *staging, const char *target, mb_error *error)
{
    g_mutex_lock(&lock);
    bool moved = rename(staging->path, target) == 0 || mb_fail_to_write(error, target);
    g_mutex_unlock(&lock);
    return moved;
}

static void keep_other_files(const char *earlier, const char *target, const char *outdated)
{
    g_autoptr(GDir) entries = g_dir_open(earlier, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *from = g_build_filename(earlier, name, NULL);
        g_autofree char *to = g_build_filename(target, name, NULL);
        if (g_strcmp0(name, outdated) != 0 && !g_file_test(to, G_FILE_TEST_EXISTS))
            (void)rename(from, to);
    }
}

static bool swap_in(const mb_staging *staging, const char *target, const char *outdated,
                    mb_error *error)
{
    g_autofree char *earlier = g_build_filename(staging->folder, "earlier", NULL);
    if (rename(target, earlier) != 0 && errno != ENOENT)
        return mb_fail_to_write(error, target);
    if (rename(staging->path, target) != 0) {
        mb_set_write_error(error, target);
        (void)rename(earlier, target);
        return false;
    }
    keep_other_files(earlier, target, outdated);
    return true;
}

bool mb_staging_commit_folder(mb_staging *staging, const char *target, const char *outdated,
                              mb_error *error)
{
    g_mutex_lock(&lock);
    bool moved = swap_in(staging, target, outdated, error);
    g_mutex_unlock(&lock);
    return moved;
}

void mb_staging_abandon_all(void)
{
    g_mutex_lock(&lock);
    for (GSList *entry = live; entry; entry = entry->next)
        remove_folder(((mb_staging *)entry->data)->folder);
}
