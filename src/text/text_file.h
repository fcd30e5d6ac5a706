// Text files as editors and spreadsheets save them: UTF-8, UTF-16 with a byte order mark, or
// Windows-1252, with any line ending.
#pragma once

#include <stddef.h>
#include <string.h>

#include "base/error.h"

// Returns UTF-8 without the mark and with \n for each line ending, for g_free. "-" is standard
// input. A file of over `limit` bytes is refused.
char *mb_read_text_file(const char *path, size_t limit, mb_error *error);

// The lines of a small file that is edited by hand, for g_strfreev. `advice` ends the message if
// the file is missing.
char **mb_read_lines(const char *path, const char *advice, mb_error *error);

// After g_file_set_contents, whose message names a temporary file and ends with the cause.
#define mb_fail_to_set_contents(error, path, failure) \
    mb_fail(error, MB_FAILED, "cannot write %s%s", path, strrchr((failure)->message, ':'))
