// The contact sheet: every module alone between its rails, and what it costs in overlap.
#pragma once

#include <glib.h>

#include "derby/art/view.h"
#include "pipeline/run.h"

enum {
    MB_MAX_SHEET_ZOOM = 8
};

// In a sheet's folder: a group for each module, with the keys image, over_005 and over_014.
#define MB_SHEET_INDEX "sheet.ini"

typedef struct {
    mb_theme theme;
    int zoom;   // from 1
    int seeds;  // how many unseen ones to measure the overlap on; 0 for the default
    bool force; // replace files that are not ours
    mb_run run;
} mb_sheet_options;

// Writes 00-overview.png, an image such as 02-bowl.png for each module, and the index.
bool mb_sheet_write(const mb_art *art, const mb_sheet_options *options, const char *folder,
                    mb_error *error);

// How a module's image looks at it.
mb_view mb_sheet_view(const mb_module *module, mb_theme theme, int zoom);
// By its name, its number on the sheet or its image's name. Returns its index, or -1.
int mb_sheet_find(const mb_library *library, const char *name, mb_error *error);
