#include "pipeline/staging.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/files.h"

// Held around each change of a final name, so that an interrupt never lands inside one.
static GMutex lock;
static GSList *live;

#define HIDDEN_FOLDER "%s/.marbles-%.12s"
// The ffmpeg of a run that was killed may yet open that run's file, so each run has its own.
#define PARTIAL_FILE "%s/partial-%d-%.200s"
#define HIDDEN_PATTERN "\\.marbles-[0-9a-f]{12}/(partial-[0-9]+-)?"

static char *follow_links(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static void keep_other_files(const char *earlier, const char *target)
{
    g_autoptr(GDir) entries = g_dir_open(earlier, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *from = g_build_filename(earlier, name, NULL);
        g_autofree char *to = g_build_filename(target, name, NULL);
        bool outdated = g_str_equal(name, MB_SOUNDTRACK_FILE) || g_str_equal(name, MB_PARTS_FOLDER);
        if (!outdated && !g_file_test(to, G_FILE_TEST_EXISTS))
            (void)rename(from, to);
    }
}

static char *earlier_path(const mb_staging *staging)
{
    return g_build_filename(staging->folder, "earlier", NULL);
}

// A run that was killed leaves its folder, perhaps in the middle of a swap.
static void recover(const mb_staging *staging)
{
    g_autofree char *earlier = earlier_path(staging);
    if (rename(earlier, staging->target) != 0)
        keep_other_files(earlier, staging->target);
    g_autoptr(GDir) entries = g_dir_open(staging->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(staging->folder, name, NULL);
        mb_remove_folder(path);
    }
}

static bool claim(mb_staging *staging, const char *target, mb_error *error)
{
    if (mkdir(staging->folder, S_IRWXU) != 0 && errno != EEXIST)
        return mb_fail_to_write(error, target);
    // What was opened must be what has the name: no link, and not just removed by the other run.
    struct stat opened, named;
    return (mb_lock_folder(staging->folder, true, &staging->lock, error) &&
            fstat(staging->lock, &opened) == 0 && lstat(staging->folder, &named) == 0 &&
            opened.st_ino == named.st_ino) ||
           mb_fail(error, MB_FAILED, "another run is writing %s; let it end first", target);
}

static void release(mb_staging *staging)
{
    mb_unlock_folder(staging->lock);
    g_free(staging->target);
    g_free(staging->folder);
    g_free(staging->path);
    g_free(staging);
}

void mb_staging_aim(mb_staging *staging, const char *target)
{
    g_autofree char *name = g_path_get_basename(target);
    g_free(staging->target);
    g_free(staging->path);
    staging->target = g_strdup(target);
    staging->path = g_strdup_printf(PARTIAL_FILE, staging->folder, getpid(), name);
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
    g_autofree char *name = g_path_get_basename(real);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    mb_staging *staging = g_new(mb_staging, 1);
    *staging = (mb_staging){.folder = g_strdup_printf(HIDDEN_FOLDER, parent, hash), .lock = -1};
    mb_staging_aim(staging, real);
    g_mutex_lock(&lock);
    if (claim(staging, target, error)) {
        recover(staging);
        live = g_slist_prepend(live, staging);
    } else {
        g_clear_pointer(&staging, release);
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
    mb_remove_folder(staging->folder);
    live = g_slist_remove(live, staging);
    g_mutex_unlock(&lock);
    release(staging);
}

bool mb_staging_commit_file(mb_staging *staging, mb_error *error)
{
    const char *target = staging->target;
    g_mutex_lock(&lock);
    bool moved = rename(staging->path, target) == 0 || mb_fail_to_write(error, target);
    g_mutex_unlock(&lock);
    return moved;
}

static bool swap_in(const mb_staging *staging, const char *target, mb_error *error)
{
    g_autofree char *earlier = earlier_path(staging);
    if (rename(target, earlier) != 0 && errno != ENOENT)
        return mb_fail_to_write(error, target);
    if (rename(staging->path, target) != 0) {
        mb_set_write_error(error, target);
        (void)rename(earlier, target);
        return false;
    }
    keep_other_files(earlier, target);
    return true;
}

bool mb_staging_commit_folder(mb_staging *staging, const char *target, mb_error *error)
{
    g_mutex_lock(&lock);
    bool moved = swap_in(staging, target, error);
    g_mutex_unlock(&lock);
    return moved;
}

void mb_staging_use_final_names(mb_error *error)
{
    g_autoptr(GRegex) hidden = g_regex_new(HIDDEN_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autofree char *message = g_regex_replace_literal(hidden, error->message, -1, 0, "", 0, NULL);
    g_strlcpy(error->message, message, sizeof error->message);
}

void mb_staging_abandon_all(void)
{
    g_mutex_lock(&lock);
    for (GSList *entry = live; entry; entry = entry->next)
        mb_remove_folder(((mb_staging *)entry->data)->folder);
}
