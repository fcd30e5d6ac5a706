// What every step is told about how to run.
#pragma once

#include <stdbool.h>

#include "base/progress.h"

typedef struct {
    int workers; // 0 for every core
    mb_progress progress;
    bool redo;                      // even what is up to date
    void (*note)(const char *text); // for what a user should know at once; may be NULL
} mb_run;

static inline void mb_note(mb_run run, const char *text)
{
    if (run.note)
        run.note(text);
}
