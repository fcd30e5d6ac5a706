// The export step.
#pragma once

#include "base/error.h"

// Writes the CSV of the episode in a folder. Times are simulation times; `to` may be INFINITY.
bool mb_export(const char *folder, double from, double to, const char *path, bool *painted,
               mb_error *error);
