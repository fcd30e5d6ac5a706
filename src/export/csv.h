// Every marble's path as a table.
#pragma once

#include "base/error.h"
#include "recording/recording.h"

#define MB_CSV_HEADER "time,marble,x,y,z,color\n"

// Writes a row for every marble at each multiple of 1/30 s from `from` to `to`,
// both included. They are simulation times, and `to` may be past the end (INFINITY for all). A
// range that holds no such time is MB_BAD_INPUT.
bool mb_export_csv(const mb_recording *recording, double from, double to, const char *path,
                   mb_error *error);
