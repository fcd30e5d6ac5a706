// A text at the very end of an MP4, in a box that players skip. Unlike a comment, it is gone from a
// copy that was cut short or edited.
#pragma once

#include "base/error.h"

bool mb_mp4_add_note(const char *path, const char *text, mb_error *error);
// NULL if the file has none. Free it.
char *mb_mp4_read_note(const char *path);
