// A finished video ends with a stamp of what it was made from. By it a later run knows that there
// is nothing to do, or which of the video's parts it can use again.
#pragma once

#include "pipeline/parts.h"

typedef struct {
    mb_mark order; // see mb_order_mark
    char *report;  // the text of its bake's
    GArray *parts; // of mb_film_part, in order; at least one
} mb_stamp;

bool mb_stamp_write(const mb_stamp *stamp, const char *path, mb_error *error);
// False unless the file is whole, as we wrote it. Either way the stamp must be destroyed.
bool mb_stamp_read(const char *path, mb_stamp *stamp);
void mb_stamp_destroy(mb_stamp *stamp);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mb_stamp, mb_stamp_destroy)
