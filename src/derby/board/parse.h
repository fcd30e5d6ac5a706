#pragma once

#include "derby/board/library.h"

// Adds the text's props and segments to the library, as those of the module that comes next.
// Fills in the module, which needs only its file.
bool mb_parse_module(mb_library *library, mb_module *module, const char *text, mb_error *error);
