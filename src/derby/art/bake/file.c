#include "derby/art/bake/file.h"

#include <glib.h>

#include "text/text_file.h"

enum {
    MAX_BYTES = 1 << 21
};

char *mb_bake_path(const char *modules)
{
    if (g_file_test(modules, G_FILE_TEST_IS_DIR))
        return g_build_filename(modules, "art.txt", NULL);
    size_t length =
        strlen(modules) - (g_str_has_suffix(modules, ".module") ? strlen(".module") : 0);
    return g_strdup_printf("%.*s.art.txt", (int)length, modules);
}

mb_art *mb_art_read(const mb_library *library, const char *path, mb_error *error)
{
    g_autofree char *text = mb_read_text_file(path, MAX_BYTES, error);
    return text ? mb_art_create(library, text, path, error) : NULL;
}

mb_art *mb_art_load(const mb_library *library, const char *modules, mb_error *error)
{
    if (!modules)
        return mb_art_create(library, mb_builtin_bake, "src/derby/art/baked.txt", error);
    g_autofree char *path = mb_bake_path(modules);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return mb_art_read(library, path, error);
    mb_set_error(error, MB_BAD_INPUT,
                 "these modules have no art yet; run marbles art bake --modules %s", modules);
    return NULL;
}
