// Small text files that people edit by hand.
#pragma once

#include "base/error.h"

// Its lines, whatever their endings, without a byte-order mark; NULL on failure. `advice` ends the
// message if the file is missing. Release them with g_strfreev.
char **mb_read_lines(const char *path, const char *advice, mb_error *error);
