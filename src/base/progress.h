// How long work tells its caller how far it has come. A zeroed value reports to nobody.
#pragma once

typedef struct {
    // `done` runs from 0 to 1 within each stage.
    void (*report)(void *context, const char *stage, double done);
    void *context;
} mb_progress;

static inline void mb_report_progress(mb_progress progress, const char *stage, double done)
{
    if (progress.report)
        progress.report(progress.context, stage, done);
}
