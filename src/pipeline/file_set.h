// Files that belong together, in a folder that may also hold the user's own. They are written in
// the staging's `folder`, and none is moved into place until all are whole.
#pragma once

#include "pipeline/staging.h"

// Makes the folder. `index` names the file, if the set has it, that shows the set to be whole.
mb_staging *mb_file_set_stage(const char *folder, const char *index, mb_error *error);
// Unless `sign` is NULL, it first refuses any file in the way that lacks it.
bool mb_file_set_commit(const mb_staging *staging, const char *folder, const char *index,
                        const char *sign, mb_error *error);
