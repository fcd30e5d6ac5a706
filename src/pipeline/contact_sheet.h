// The whole film on one page: small draft frames from all through it, each with its time.
#pragma once

#include "pipeline/production.h"
#include "pipeline/run.h"

enum {
    MB_SHEET_FRAMES = 24
};

// Writes a PNG straight to its path, and tells its size.
bool mb_write_contact_sheet(const mb_production *production, mb_run run, const char *path,
                            int *width, int *height, mb_error *error);
