// Each video and picture that a render writes has a comment: the mark. It shows that the file is
// ours to replace, and, by a hash of all that went into it, whether it is up to date.
#pragma once

#include <glib.h>

#include "base/error.h"
#include "pipeline/run.h"

#define MB_MARK_START "Made by marbles"

typedef struct {
    char text[sizeof MB_MARK_START + 24];
} mb_mark;

void mb_checksum_add(GChecksum *checksum, const char *format, ...) G_GNUC_PRINTF(2, 3);
mb_mark mb_mark_of(GChecksum *checksum);
// Of what depends on all that `mark` stands for, and on a text.
mb_mark mb_mark_with(mb_mark mark, const char *text);

static inline bool mb_same_mark(mb_mark a, mb_mark b)
{
    return g_str_equal(a.text, b.text);
}

// Whether a file has the text near its start, or in its last bytes.
bool mb_file_head_has(const char *path, const char *text);
bool mb_file_tail_has(const char *path, const char *text);
// Whether a PNG has the mark, and is not cut short.
bool mb_png_has_mark(const char *path, mb_mark mark);
// Whether a file may be used as it is, if it is of the right inputs: it was written since this
// program was built, and the run is not to redo everything.
bool mb_may_keep(mb_run run, const char *path);
// Refuses a file that is in the way, unless it is empty or has `sign`, as ours do, near its start.
bool mb_check_replaceable(const char *path, const char *sign, mb_error *error);
