// What the files of the page's module share.
#pragma once

#include "derby/art/show.h"
#include "derby/receipt/receipt.h"
#include "page/wasm/exports.h"

struct page_meet {
    mb_fair_draw draw; // its card is the meet's, draw or no draw
    mb_contest *contest;
    bool has_pick;
    int pick[2];
};

extern mb_error page_error;
extern mb_library *page_library;
extern mb_art *page_art;

// Adds `before` as it is, and then the string in JSON's quotes.
void page_add_string(mb_text *json, const char *before, const char *string);
// The same for a text, which it empties.
void page_add_text(mb_text *json, const char *before, mb_text *text);
// Adds `end` and returns the whole, or NULL if memory ran out.
char *page_finish(mb_text *json, const char *end);

// Forgets the last hits, and keeps those of the next steps if `listening`.
void page_listen(mb_show *show, bool listening);
