// An episode as it was at one moment. Threads that work from it each hold it, so that a newer one
// can take its place at any time.
#pragma once

#include "pipeline/production.h"

typedef struct {
    mb_production *production;
} mb_take;

// Unlike a production, it lets a new bake into the folder.
mb_take *mb_take_open(const char *folder, const mb_settings *settings,
                      const mb_render_options *look, mb_error *error);
mb_take *mb_take_hold(mb_take *take);
// Accepts NULL.
void mb_take_release(mb_take *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_take, mb_take_release)
// Whether both are of one bake, with the same text for a key.
bool mb_takes_agree(const mb_take *a, const mb_take *b, mb_key key);

// Notices when episode.ini is saved or the episode is baked again.
typedef struct {
    const char *folder;
    char *taken, *seen; // the files' stamps at the last change that was reported, and the last look
    double looked;      // s
} mb_watch;

mb_watch mb_watch_create(const char *folder);
void mb_watch_destroy(mb_watch *watch);
// True once for each change, when the files have come to rest.
bool mb_watch_changed(mb_watch *watch, double now);
