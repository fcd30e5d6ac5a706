// Results are written in a hidden folder beside their place and renamed into it once whole.
#pragma once

#include <glib.h>

#include "base/error.h"

typedef struct {
    char *target; // the final name, with links followed
    char *folder; // hidden; removed with all it holds when the staging is destroyed
    char *path;   // where to write the result, inside that folder
    int lock;     // the folder, open
} mb_staging;

// Both fail at once if the target cannot be written, or another run is writing it. The second makes
// `path` an empty folder.
mb_staging *mb_staging_for_file(const char *target, mb_error *error);
mb_staging *mb_staging_for_folder(const char *target, mb_error *error);
void mb_staging_destroy(mb_staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_staging, mb_staging_destroy)

// Changes `target` to another name on the same file system, before anything is written.
void mb_staging_aim(mb_staging *staging, const char *target);
bool mb_staging_commit_file(mb_staging *staging, mb_error *error);
// The target may be another name on the same file system than the one staged for.
// Files that only the earlier folder has are somebody's, and stay, except for the soundtrack and
// the parts of films that were made from it.
bool mb_staging_commit_folder(mb_staging *staging, const char *target, mb_error *error);

// For an error on its way to the user, who has never seen the hidden folders.
void mb_staging_use_final_names(mb_error *error);

// For a process that is about to end, from any thread: removes every staging folder and blocks all
// further use of them.
void mb_staging_abandon_all(void);
