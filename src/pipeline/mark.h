// Each video and picture that a render writes has a comment: the mark. It shows that the file is
// ours to replace, and, by a hash of all that went into it, whether it is up to date.
#pragma once

#include <glib.h>

#include "base/error.h"

#define MB_MARK_START "Made by marbles"

typedef struct {
    char text[sizeof MB_MARK_START + 24];
} mb_mark;

void mb_checksum_add(GChecksum *checksum, const char *format, ...) G_GNUC_PRINTF(2, 3);
mb_mark mb_mark_of(GChecksum *checksum);

// Whether a file has the text near its start, or in its last bytes.
bool mb_file_head_has(const char *path, const char *text);
bool mb_file_tail_has(const char *path, const char *text);
// Whether a file exists and was written since this program was built or installed.
bool mb_is_newer_than_program(const char *path);
// Refuses a file that is in the way, unless it is empty or has `sign`, as ours do, near its start.
bool mb_check_replaceable(const char *path, const char *sign, mb_error *error);
