// Readers of option values. Each leaves its result as it is when the text is NULL.
#pragma once

#include "base/error.h"

// From 1 to `limit`.
bool cli_read_count(const char *option, const char *text, int limit, int *count, mb_error *error);
bool cli_read_seconds(const char *option, const char *text, double *seconds, mb_error *error);
bool cli_read_size(const char *option, const char *text, int limit, int *width, int *height,
                   mb_error *error);
// `names` ends with NULL.
bool cli_read_choice(const char *option, const char *text, const char *const *names, int *choice,
                     mb_error *error);
