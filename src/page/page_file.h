// The race page as one file that opens on a given race.
#pragma once

#include "derby/names/contest.h"

// In every copy of the page. Its settings are the meta elements that follow this one, and the
// first of a name counts.
#define MB_PAGE_SIGN "<meta name=\"generator\" content=\"marbles\""

enum {
    MB_LONGEST_ADDRESS = 2 << 20 // bytes; Chromium opens no longer link
};

// race.html as the build makes it.
extern const char mb_blank_page[];

typedef struct {
    const mb_card *card;
    const mb_library *library;
    const char *modules;  // the path of the user's modules, whose bake is current; or NULL
    const char *theme;    // a theme's name, or NULL to leave it to the viewer
    const char *base_url; // where its links lead, or NULL for the build's setting
} mb_page_options;

// The caller frees it with g_free.
char *mb_page_html(const mb_page_options *options, mb_error *error);
