// The whole film on one page: small draft frames from all through it, each with its time.
#pragma once

#include "pipeline/mark.h"
#include "pipeline/production.h"
#include "pipeline/run.h"

enum {
    MB_SHEET_FRAMES = 24
};

// Its size, in pixels.
void mb_measure_contact_sheet(const mb_production *production, int *width, int *height);
// Writes a PNG straight to its path.
bool mb_write_contact_sheet(const mb_production *production, mb_run run, mb_mark mark,
                            const char *path, mb_error *error);
