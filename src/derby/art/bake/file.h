// Where a bake is kept. Users' modules have theirs beside them.
#pragma once

#include "derby/art/art.h"
#include "derby/art/bake/bake.h"

// `modules` is as for mb_library_load: FOLDER has FOLDER/art.txt, and NAME.module has NAME.art.txt.
// Free it with g_free.
char *mb_bake_path(const char *modules);
mb_art *mb_art_read(const mb_library *library, const char *path, mb_error *error);
// The art of the library that `modules` gave, which is the built-in art if that is NULL.
mb_art *mb_art_load(const mb_library *library, const char *modules, mb_error *error);
