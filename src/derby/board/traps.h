// Mistakes that a module's geometry shows, without running a race.
#pragma once

#include "derby/board/library.h"

// Fails, with the file and line, on segments that cross, and on a pocket, a narrow gap or a
// level stretch where one marble could come to rest.
bool mb_find_traps(const mb_library *library, const mb_module *module, mb_error *error);

// The line, in its file, of the module's prop that is nearest to the point.
int mb_line_nearest(const mb_library *library, const mb_module *module, mb_point point);
