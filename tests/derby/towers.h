// Libraries for tests.
#pragma once

#include "derby/kernel/race.h"
#include "inside.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_library, mb_library_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_race, mb_race_destroy)

static inline mb_library *builtin_library(void)
{
    mb_error error;
    mb_library *library = mb_library_builtin(&error);
    assert_ok(library, error);
    return library;
}

static inline mb_library *library_of(const char *text)
{
    mb_error error;
    mb_library *library = mb_library_create(&(mb_module_text){"mine/a.module", text}, 1, &error);
    assert_ok(library, error);
    return library;
}

// Races on it are over in two seconds.
#define SHORT_TOWER "height 6\npeg 2,3 0.6 5 repeat 5 2,0\n"
