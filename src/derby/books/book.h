// The text of the files, which writing and checking share.
#pragma once

#include <glib.h>

#include "derby/books/books.h"

#define MB_BOOKS_INDEX "index.json"
// In every book of ours.
#define MB_BOOK_SIGN "\"type\":\"race\",\"kernel\":"

enum {
    MB_LONGEST_BOOK = 1024,  // bytes
    MB_BOOKS_AT_ONCE = 1024, // between two waits for the slowest thread
};

// The caller frees these.
char *mb_books_path(const char *folder, mb_mode mode);
char *mb_lookup_path(const char *folder, mb_mode mode);
char *mb_books_index_text(void);

bool mb_book_hits(const mb_race_result *race);
// One line of JSON. `payout` is what this book pays.
void mb_add_book(GString *text, int id, const mb_race_result *race, const mb_library *library,
                 int payout);
