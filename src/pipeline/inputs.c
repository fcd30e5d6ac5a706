#include "pipeline/inputs.h"

#include <string.h>

#include "pipeline/files.h"
#include "pipeline/mark.h"

static GBytes *named_bytes(const mb_settings *settings, mb_key key, mb_error *error)
{
    GBytes *bytes = mb_file_bytes(settings->values[key]);
    if (!bytes) {
        mb_set_error(error, MB_BAD_INPUT, "cannot read the %s %s; check the path",
                     mb_keys[key].name, settings->values[key]);
        mb_settings_blame(settings, key, error);
    }
    return bytes;
}

bool mb_inputs_add(GChecksum *checksum, const mb_settings *settings, mb_key key, mb_error *error)
{
    const char *value = settings->values[key];
    if (!mb_names_a_file(key, value)) {
        g_autofree char *name = g_ascii_strdown(value ? value : "", -1);
        mb_checksum_add(checksum, "%s", name);
        return true;
    }
    g_autoptr(GBytes) bytes = named_bytes(settings, key, error);
    if (bytes)
        g_checksum_update(checksum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return bytes != NULL;
}

char *mb_inputs_hash(const mb_episode *episode, mb_error *error)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (!mb_inputs_add(checksum, &episode->settings, MB_KEY_PICTURE, error) ||
        !mb_inputs_add(checksum, &episode->settings, MB_KEY_PALETTE, error))
        return NULL;
    const mb_picture_style *style = &episode->style;
    bool limited = !episode->lanes && !episode->rows && episode->settings.values[MB_KEY_MAX_LENGTH];
    mb_checksum_add(checksum, "%s %d %d %d %a %" G_GUINT64_FORMAT, episode->machine->name,
                    episode->lanes, episode->rows, episode->groups,
                    limited ? episode->max_length : 0, episode->seed);
    mb_checksum_add(checksum, "%d %d %d %a %a %a %d %d %d", style->colors, style->dither,
                    style->fit, style->focus_x, style->focus_y, style->zoom, style->background.r,
                    style->background.g, style->background.b);
    return g_strconcat(g_checksum_get_string(checksum), "\n", NULL);
}

// Returns the copy's name: picture.jpg, or picture-2.jpg if that holds something else.
static char *copy_file(const mb_settings *settings, mb_key key, const char *folder, mb_error *error)
{
    g_autoptr(GBytes) bytes = named_bytes(settings, key, error);
    if (!bytes)
        return NULL;
    const char *source = settings->values[key], *stem = mb_keys[key].name;
    const char *extension = g_regex_match_simple("\\.[A-Za-z0-9]{1,8}\\z", source, G_REGEX_RAW, 0)
                                ? strrchr(source, '.')
                                : "";
    for (int copy = 1;; copy++) {
        g_autofree char *name = copy == 1 ? g_strconcat(stem, extension, NULL)
                                          : g_strdup_printf("%s-%d%s", stem, copy, extension);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return mb_write_file(folder, name, g_bytes_get_data(bytes, NULL),
                                 g_bytes_get_size(bytes), error)
                       ? g_steal_pointer(&name)
                       : NULL;
        g_autoptr(GBytes) there = mb_file_bytes(path);
        if (there && g_bytes_equal(there, bytes))
            return g_steal_pointer(&name);
    }
}

bool mb_inputs_save(const mb_episode *episode, const char *folder, mb_error *error)
{
    mb_settings saved = {0};
    mb_settings_merge(&saved, &episode->settings);
    bool written = mb_make_folder(folder, error);
    for (mb_key key = 0; written && key < MB_KEY_COUNT; key++) {
        if (mb_names_a_file(key, saved.values[key])) {
            mb_settings_set(&saved, key, copy_file(&episode->settings, key, folder, error));
            written = saved.values[key] != NULL;
        }
    }
    g_autofree char *text = mb_settings_format(&saved);
    mb_settings_destroy(&saved);
    return written && mb_write_file(folder, MB_EPISODE_FILE, text, strlen(text), error);
}
