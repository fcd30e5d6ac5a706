// A target drawn large, as marbles, to judge before a bake.
#pragma once

#include "base/color.h"
#include "base/error.h"

// Writes a PNG. `aspect` is the finished picture's physical width over its height.
bool mb_preview_write(const mb_mosaic *target, float aspect, const char *path, mb_error *error);
