#include "pipeline/file_set.h"

#include <stdio.h>

#include "pipeline/files.h"
#include "pipeline/mark.h"

mb_staging *mb_file_set_stage(const char *folder, const char *index, mb_error *error)
{
    g_autofree char *path = g_build_filename(folder, index, NULL);
    return mb_make_folder(folder, error) ? mb_staging_for_file(path, error) : NULL;
}

static int index_last(gconstpointer first, gconstpointer second, gpointer index)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return g_str_equal(a, index) ? 1 : g_str_equal(b, index) ? -1 : g_strcmp0(a, b);
}

bool mb_file_set_commit(const mb_staging *staging, const char *folder, const char *index,
                        const char *sign, mb_error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(staging->folder, 0, NULL);
    if (!entries)
        return mb_fail_to_write(error, folder);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *to = g_build_filename(folder, name, NULL);
        if (sign && !mb_check_replaceable(to, sign, error))
            return false;
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort_with_data(names, index_last, (char *)index);
    // A kill between two moves must not leave the earlier index over a mixture.
    g_autofree char *earlier = g_build_filename(folder, index, NULL);
    if (g_ptr_array_find_with_equal_func(names, index, g_str_equal, NULL))
        (void)remove(earlier);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(staging->folder, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(folder, names->pdata[i], NULL);
        if (rename(from, to) != 0)
            return mb_fail_to_write(error, to);
    }
    return true;
}
