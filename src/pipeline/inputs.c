#include "pipeline/inputs.h"

#include <glib.h>
#include <string.h>

#include "base/procedural.h"
#include "picture/picture.h"
#include "pipeline/files.h"

bool mb_inputs_target(const mb_episode *episode, mb_run run, mb_mosaic *target, mb_error *error)
{
    mb_picture_options options = {
        .source = episode->picture,
        .lanes = episode->lanes,
        .rows = episode->rows,
        .aspect = episode->machine->aspect(episode->lanes, episode->rows),
        .colors = episode->colors,
        .workers = run.workers,
    };
    mb_error cause;
    return mb_picture_load(&options, target, &cause) ||
           mb_fail(error, cause.status, "%s%s", episode->picture_origin, cause.message);
}

// NULL unless it is a plain file that can be read.
static GBytes *file_bytes(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

// A procedural picture's bytes are its name.
static GBytes *picture_bytes(const mb_episode *episode, mb_error *error)
{
    const char *picture = episode->picture;
    GBytes *bytes =
        mb_is_procedural(picture) ? g_bytes_new(picture, strlen(picture)) : file_bytes(picture);
    if (!bytes)
        mb_set_error(error, MB_BAD_INPUT, "%scannot read the picture %s; check the path",
                     episode->picture_origin, picture);
    return bytes;
}

char *mb_inputs_hash(const mb_episode *episode, mb_error *error)
{
    g_autoptr(GBytes) bytes = picture_bytes(episode, error);
    if (!bytes)
        return NULL;
    g_autofree char *picture = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_autofree char *inputs = g_strdup_printf(
        "%s %s %d %d %d %d %" G_GUINT64_FORMAT, episode->machine->name, picture, episode->lanes,
        episode->rows, episode->groups, episode->colors, episode->seed);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs, -1);
    return g_strconcat(hash, "\n", NULL);
}

// Returns the copy's name: picture.jpg, or picture-2.jpg if that holds something else.
static char *copy_picture(const mb_episode *episode, const char *folder, mb_error *error)
{
    g_autoptr(GBytes) bytes = picture_bytes(episode, error);
    if (!bytes)
        return NULL;
    const char *extension =
        g_regex_match_simple("\\.[A-Za-z0-9]{1,8}\\z", episode->picture, G_REGEX_RAW, 0)
            ? strrchr(episode->picture, '.')
            : "";
    for (int copy = 1;; copy++) {
        g_autofree char *name = copy == 1 ? g_strconcat("picture", extension, NULL)
                                          : g_strdup_printf("picture-%d%s", copy, extension);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return mb_write_file(folder, name, g_bytes_get_data(bytes, NULL),
                                 g_bytes_get_size(bytes), error)
                       ? g_steal_pointer(&name)
                       : NULL;
        g_autoptr(GBytes) there = file_bytes(path);
        if (there && g_bytes_equal(there, bytes))
            return g_steal_pointer(&name);
    }
}

bool mb_inputs_save(const mb_episode *episode, const char *folder, mb_error *error)
{
    if (!mb_make_folder(folder, error))
        return false;
    g_autofree char *picture = mb_is_procedural(episode->picture)
                                   ? g_strdup(episode->picture)
                                   : copy_picture(episode, folder, error);
    if (!picture)
        return false;
    g_autofree char *text = mb_episode_format(episode, picture);
    return mb_write_file(folder, MB_EPISODE_FILE, text, strlen(text), error);
}

bool mb_new_episode(const mb_settings *settings, const char *folder, mb_run run,
                    mb_episode *episode, mb_error *error)
{
    if (!mb_episode_check(settings, mb_machines, episode, error))
        return false;
    g_autofree char *path = g_build_filename(folder, MB_EPISODE_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return mb_fail(error, MB_BAD_INPUT, "%s already exists; edit it, or use another folder",
                       path);
    mb_mosaic target;
    bool readable = mb_inputs_target(episode, run, &target, error);
    mb_mosaic_destroy(&target);
    return readable && mb_inputs_save(episode, folder, error);
}
