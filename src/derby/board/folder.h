// Modules from the user's own files. Native only.
#pragma once

#include "derby/board/library.h"

// The built-in modules, and those at `path`: a file, or a folder of *.module files. One with a
// built-in module's name replaces it. `path` may be NULL.
mb_library *mb_library_load(const char *path, mb_error *error);
// Only the modules at `path`.
mb_library *mb_library_load_alone(const char *path, mb_error *error);
