// The export step.
#pragma once

#include "base/error.h"
#include "base/progress.h"

typedef struct {
    const char *path; // its extension picks glTF or CSV
    double from, to;  // simulation times; `to` may be INFINITY
    bool force;       // replace a file that is not ours
    mb_progress progress;
} mb_export_options;

bool mb_export(const char *folder, const mb_export_options *options, bool *painted,
               mb_error *error);
