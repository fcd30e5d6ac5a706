// What a change to the art did, across the whole library.
#pragma once

#include "derby/sheet/sheet.h"

// Pale top faces lie within about ten levels of the sky, so a larger threshold hides changes.
enum {
    MB_DIFF_LEVELS = 3
};

typedef struct {
    char name[48];
    int64_t pixels;             // that differ by MB_DIFF_LEVELS or more in some channel
    int64_t over_005, over_014; // how many more marble-frames the new version has
} mb_module_change;

typedef struct {
    mb_module_change modules[2 * MB_MAX_MODULES];
    int count;
} mb_art_changes;

// A version is a sheet's folder or a bake's file; NULL is `current`. What is not a sheet yet is
// drawn with `options`, on the library of `current`. If `folder` is not NULL, it gets an image of
// each module that changed, with the changes marked.
bool mb_art_diff(const mb_art *current, const char *const versions[2],
                 const mb_sheet_options *options, const char *folder, mb_art_changes *changes,
                 mb_error *error);
