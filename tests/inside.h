// Tests listed as inside_test(name) run with a fresh folder as their working directory.
#pragma once

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "scratch.h"

static inline int inside_enter(void **state)
{
    return scratch_create(state) == 0 ? chdir(*state) : -1;
}

static inline int inside_leave(void **state)
{
    return chdir("/") == 0 ? scratch_destroy(state) : -1;
}

#define inside_test(name) cmocka_unit_test_setup_teardown(name, inside_enter, inside_leave)

// Makes the folders above the file too.
static inline void put_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static inline char *file_text(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return text;
}

static inline void assert_file_holds(const char *path, const char *expected)
{
    g_autofree char *text = file_text(path);
    assert_string_equal(text, expected);
}

static inline int inside_compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// `expected` is every name in the folder, hidden ones too, sorted and parted by spaces.
static inline void assert_folder_holds(const char *folder, const char *expected)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    assert_non_null(entries);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, inside_compare_names);
    g_ptr_array_add(names, NULL);
    g_autofree char *listing = g_strjoinv(" ", (char **)names->pdata);
    assert_string_equal(listing, expected);
}
