#pragma once

#include "derby/board/library.h"

// Looks for traps in one module of the library, and then pours marbles through it, few and many.
// Fails with MB_BAD_INPUT, and the file and line of the first mistake.
bool mb_check_module(const mb_library *library, int module, mb_error *error);
