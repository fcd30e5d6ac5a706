#include "preview/take.h"

#include <sys/stat.h>

#include "pipeline/files.h"

// An editor may empty or remove a file for a moment as it saves, so a change must last this long.
#define LOOK_SECONDS 0.15

mb_take *mb_take_open(const char *folder, const mb_settings *settings,
                      const mb_render_options *look, mb_error *error)
{
    g_autoptr(mb_production) production = mb_production_open(folder, settings, look, error);
    if (!production || !mb_production_check(&production->episode, error))
        return NULL;
    // The recording is in memory by now.
    mb_unlock_folder(production->lock);
    production->lock = -1;
    mb_take *take = g_atomic_rc_box_new(mb_take);
    take->production = g_steal_pointer(&production);
    return take;
}

mb_take *mb_take_hold(mb_take *take)
{
    return g_atomic_rc_box_acquire(take);
}

static void close_take(void *take)
{
    mb_production_close(((mb_take *)take)->production);
}

void mb_take_release(mb_take *take)
{
    if (take)
        g_atomic_rc_box_release_full(take, close_take);
}

bool mb_takes_agree(const mb_take *a, const mb_take *b, mb_key key)
{
    return g_str_equal(a->production->bake_id, b->production->bake_id) &&
           g_strcmp0(a->production->episode.settings.values[key],
                     b->production->episode.settings.values[key]) == 0;
}

static char *stamp(const char *folder)
{
    static const char *const names[] = {MB_EPISODE_FILE, MB_OUT_FOLDER "/" MB_INPUTS_FILE};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        struct stat file;
        if (stat(path, &file) == 0)
            g_string_append_printf(text, "%ju %jd %jd.%ld;", (uintmax_t)file.st_ino,
                                   (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec,
                                   file.st_mtim.tv_nsec);
    }
    return g_string_free(text, FALSE);
}

mb_watch mb_watch_create(const char *folder)
{
    char *now = stamp(folder);
    return (mb_watch){.folder = folder, .taken = now, .seen = g_strdup(now)};
}

void mb_watch_destroy(mb_watch *watch)
{
    g_free(watch->taken);
    g_free(watch->seen);
}

bool mb_watch_changed(mb_watch *watch, double now)
{
    if (now - watch->looked < LOOK_SECONDS)
        return false;
    watch->looked = now;
    g_autofree char *before = watch->seen;
    watch->seen = stamp(watch->folder);
    if (!g_str_equal(watch->seen, before) || g_str_equal(watch->seen, watch->taken))
        return false;
    g_free(watch->taken);
    watch->taken = g_steal_pointer(&before);
    return true;
}
