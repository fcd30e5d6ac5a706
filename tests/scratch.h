// A fresh folder for each test: list it as scratch_test(name), and its state is the folder's path.
#pragma once

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

#include "testing.h"

static inline int scratch_create(void **state)
{
    *state = g_dir_make_tmp("marbles-test-XXXXXX", NULL);
    return *state ? 0 : -1;
}

static inline int scratch_remove_entry(const char *path, const struct stat *status, int type,
                                       struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static inline int scratch_destroy(void **state)
{
    int result = nftw(*state, scratch_remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(*state);
    return result;
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_create, scratch_destroy)

// Prints the error of a call that should have succeeded.
#define assert_ok(call, error)               \
    do {                                     \
        if (!(call))                         \
            fail_msg("%s", (error).message); \
    } while (0)

#define assert_error(error, expected_status, words)                         \
    do {                                                                    \
        assert_int_equal((error).status, expected_status);                  \
        if (!strstr((error).message, words))                                \
            fail_msg("\"%s\" does not say \"%s\"", (error).message, words); \
    } while (0)
