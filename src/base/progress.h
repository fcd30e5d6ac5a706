// How long work tells its caller how far it has come. A zeroed value reports to nobody.
#pragma once

#include "base/error.h"

typedef struct {
    // `done` runs from 0 to 1 within each stage.
    void (*report)(void *context, const char *stage, double done);
    void *context;
    bool (*cancelled)(void *context); // asked by a bake and by a film's frames; may be NULL
} mb_progress;

static inline void mb_report_progress(mb_progress progress, const char *stage, double done)
{
    if (progress.report)
        progress.report(progress.context, stage, done);
}

static inline bool mb_may_go_on(mb_progress progress, mb_error *error)
{
    return !progress.cancelled || !progress.cancelled(progress.context) ||
           mb_fail(error, MB_FAILED, "the job was cancelled");
}
