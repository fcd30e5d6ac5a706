// Text files as editors and spreadsheets save them. Native only.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Reads UTF-8, UTF-16 with a byte order mark, or Windows-1252, and "-" is standard input.
// Returns UTF-8 without the mark, for g_free. A file of over `limit` bytes is refused.
char *mb_read_text_file(const char *path, size_t limit, mb_error *error);
