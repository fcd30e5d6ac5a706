// Books: races that are run ahead of time, in the files that Stake Engine publishes
// (docs/books.md).
#pragma once

#include "base/progress.h"
#include "derby/receipt/bet.h"

enum {
    MB_MAX_BOOKS = 100000000, // in a mode
    MB_PAYOUT_STEP = 10,      // hundredths; the format allows nothing finer
    MB_MAX_PAYOUT = 10000000,
};

typedef struct {
    const mb_library *library;
    int workers; // 0 for every core
    mb_progress progress;
    // Only for writing.
    int races;                  // in each mode
    uint64_t first_seed;        // each book takes the next
    int payouts[MB_MODE_COUNT]; // hundredths of the stake
    bool force;                 // replace files that are not ours
} mb_books_options;

typedef struct {
    int books, hits;
    int payout;
    uint64_t hit_weight, miss_weight; // the sums over the books of each kind
} mb_books_report;

// Both fill one report for each mode. A write that fails leaves earlier books as they were.
bool mb_write_books(const char *folder, const mb_books_options *options, mb_books_report *reports,
                    mb_error *error);
// Replays every book, and checks the lookup tables against the books and the natural odds.
bool mb_check_books(const char *folder, const mb_books_options *options, mb_books_report *reports,
                    mb_error *error);
