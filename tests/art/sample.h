// Small libraries typed in a test, and the built-in one with its art.
#pragma once

#include "derby/art/bake/file.h"
#include "scratch.h"

// One module, 16 high.
static inline mb_library *sample_library(const char *lines)
{
    mb_error error;
    g_autofree char *text = g_strconcat("height 16\n", lines, NULL);
    mb_library *library = mb_library_create(&(mb_module_text){"sample.module", text}, 1, &error);
    assert_ok(library, error);
    return library;
}

// `sections` is the body of a bake.
static inline char *sample_bake(const mb_library *library, const char *sections)
{
    return g_strdup_printf("art 1\nkernel %d\nmodules %016llx\n%s", MB_KERNEL_VERSION,
                           (unsigned long long)library->hash, sections);
}

static inline mb_art *sample_art(const char *lines, const char *sections)
{
    mb_error error;
    mb_library *library = sample_library(lines);
    g_autofree char *bake = sample_bake(library, sections);
    mb_art *art = mb_art_create(library, bake, "sample.art.txt", &error);
    assert_ok(art, error);
    return art;
}

static inline mb_art *builtin_art(void)
{
    mb_error error;
    mb_library *library = mb_library_builtin(&error);
    assert_ok(library, error);
    mb_art *art = mb_art_load(library, NULL, &error);
    assert_ok(art, error);
    return art;
}

static inline void sample_destroy(mb_art *art)
{
    mb_library *library = (mb_library *)art->library;
    mb_art_destroy(art);
    mb_library_destroy(library);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_art, sample_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_library, mb_library_destroy)
