// What every step is told about how to run.
#pragma once

#include "base/progress.h"

typedef struct {
    int workers; // 0 for every core
    mb_progress progress;
} mb_run;
