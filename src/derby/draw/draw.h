// A draw's three steps on a folder of files. Nothing here calls the network.
#pragma once

#include "base/progress.h"
#include "derby/receipt/receipt.h"

#define MB_COMMITMENT_FILE "commitment.txt"
#define MB_SECRET_FILE "secret.txt"
#define MB_RECEIPT_FILE "receipt.txt"

typedef struct {
    int64_t now; // seconds since 1970 UTC
    int workers; // 0 for every core
    mb_progress progress;
} mb_draw_run;

// The draw needs its library and its card, but for the seed. An earlier draw is never replaced.
bool mb_commit_draw(mb_fair_draw *draw, const char *folder, const char *source, int64_t time,
                    int64_t now, mb_error *error);

// For these two the draw needs only its library. The contest that they return is of its card.
// A receipt that is there already must be the same as the new one.
mb_contest *mb_run_draw(mb_fair_draw *draw, const char *folder, const char *value, mb_draw_run run,
                        mb_error *error);
// `path` is a receipt or its folder. `published` is NULL, a fingerprint or a commitment's path.
mb_contest *mb_verify_draw(mb_fair_draw *draw, const char *path, const char *published,
                           mb_draw_run run, mb_error *error);
