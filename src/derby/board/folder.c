#include "derby/board/folder.h"

#include <glib.h>
#include <string.h>

#include "text/text_file.h"

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool list_files(const char *path, GPtrArray *files, mb_error *error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return true;
    }
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &failure);
    if (!folder)
        return mb_fail(error, MB_BAD_INPUT, "%s", failure->message);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (name[0] != '.' && g_str_has_suffix(lower, ".module"))
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(files, by_text);
    if (files->len > MB_MAX_MODULES)
        return mb_fail(error, MB_BAD_INPUT, "%s has more than %d modules", path, MB_MAX_MODULES);
    return files->len > 0 || mb_fail(error, MB_BAD_INPUT, "%s has no .module files", path);
}

static mb_library *load(const char *path, int builtin_count, mb_error *error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(mb_module_text));
    g_array_append_vals(texts, mb_builtin_modules, builtin_count);
    if (path && !list_files(path, files, error))
        return NULL;
    for (guint i = 0; i < files->len; i++) {
        char *text = mb_read_text_file(files->pdata[i], MB_MAX_MODULE_BYTES, error);
        if (!text)
            return NULL;
        g_ptr_array_add(contents, text);
        g_array_append_vals(texts, &(mb_module_text){files->pdata[i], text}, 1);
    }
    return mb_library_create((mb_module_text *)texts->data, (int)texts->len, error);
}

mb_library *mb_library_load(const char *path, mb_error *error)
{
    return load(path, mb_builtin_module_count, error);
}

mb_library *mb_library_load_alone(const char *path, mb_error *error)
{
    return load(path, 0, error);
}
