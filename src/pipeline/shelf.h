// The encoded parts and sound of a bake's videos, which are kept in its parts/ folder.
#pragma once

#include "pipeline/staging.h"
#include "pipeline/stamp.h"

// A file's name is its slot, then its mark's hash. A new file replaces any other in its slot, so a
// quick draft or a short range never costs a finished film its parts.
typedef struct {
    char name[96];
    size_t slot_length;
} mb_shelf_file;

mb_shelf_file mb_shelf_part(const mb_production *production, const mb_film_part *part);
mb_shelf_file mb_shelf_sound(const mb_production *production, mb_frame_range frames, mb_mark mark);

// Each is a path to free. The first is of the folder if `name` is NULL. The second is of another
// file in the same slot, or NULL.
char *mb_shelf_path(const mb_production *production, const char *name);
char *mb_shelf_rival(const mb_production *production, const mb_shelf_file *file);

mb_staging *mb_shelf_stage(const mb_production *production, const mb_shelf_file *file,
                           mb_error *error);
bool mb_shelf_commit(const mb_production *production, const mb_shelf_file *file,
                     mb_staging *staging, mb_error *error);

// Takes the `wanted` parts that an earlier video has out of it, puts them on the shelf, and strikes
// them from the array.
bool mb_shelf_reclaim(const mb_production *production, const char *video, const mb_stamp *stamp,
                      GArray *wanted, mb_error *error);
