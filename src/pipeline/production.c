#include "pipeline/production.h"

#include <string.h>

#include "pipeline/files.h"
#include "pipeline/inputs.h"
#include "video/audio.h"

static bool check_fresh(const mb_production *production, const char *folder, mb_error *error)
{
    g_autofree char *hash = mb_inputs_hash(&production->episode, error);
    if (!hash)
        return false;
    g_autofree char *baked_hash = mb_read_file(production->out, MB_INPUTS_FILE);
    g_autofree char *quoted = g_shell_quote(folder);
    if (!baked_hash)
        return mb_fail(error, MB_BAD_INPUT, "%s has not been baked; run: marbles bake %s", folder,
                       quoted);
    return strcmp(hash, baked_hash) == 0 ||
           mb_fail(error, MB_BAD_INPUT,
                   "the settings or picture of %s changed after its bake; run: marbles bake %s",
                   folder, quoted);
}

static bool set_up(mb_production *production, mb_error *error)
{
    const mb_episode *episode = &production->episode;
    production->recording = mb_recording_open(production->out, error);
    if (!production->recording)
        return false;
    g_autofree char *inputs = mb_read_file(production->out, MB_INPUTS_FILE);
    char *report = mb_read_file(production->out, MB_REPORT_FILE);
    production->report = report ? report : g_strdup("");
    production->bake_id = g_strconcat(MARBLES_VERSION, inputs, production->report, NULL);
    mb_render_options *look = &production->look;
    if (!look->width) {
        look->width = episode->film.width;
        look->height = episode->film.height;
    }
    look->camera = &production->camera;
    if (!mb_camera_direct(production->recording, &episode->film.direction,
                          (float)look->width / (float)look->height, &production->camera, error))
        return mb_settings_blame(&episode->settings, MB_KEY_CAMERA, error);
    return mb_titles_create(&production->titles, episode,
                            mb_recording_duration(production->recording), look->width, look->height,
                            error);
}

static mb_production *create(char *out, const mb_render_options *look)
{
    mb_production *production = g_new0(mb_production, 1);
    production->out = out;
    production->lock = -1;
    if (look)
        production->look = *look;
    return production;
}

mb_production *mb_production_open(const char *folder, const mb_settings *options,
                                  const mb_render_options *look, mb_error *error)
{
    g_autoptr(mb_production) production =
        create(g_build_filename(folder, MB_OUT_FOLDER, NULL), look);
    bool opened = mb_episode_read(folder, options, mb_machines, &production->episode, error) &&
                  mb_lock_folder(folder, false, &production->lock, error) &&
                  check_fresh(production, folder, error) && set_up(production, error);
    return opened ? g_steal_pointer(&production) : NULL;
}

mb_production *mb_production_open_bake(const mb_settings *settings, const char *out,
                                       const mb_render_options *look, mb_error *error)
{
    g_autoptr(mb_production) production = create(g_strdup(out), look);
    bool opened = mb_episode_check(settings, mb_machines, &production->episode, error) &&
                  set_up(production, error);
    return opened ? g_steal_pointer(&production) : NULL;
}

void mb_production_close(mb_production *production)
{
    if (!production)
        return;
    mb_titles_destroy(&production->titles);
    mb_recording_close(production->recording);
    mb_episode_destroy(&production->episode);
    mb_unlock_folder(production->lock);
    g_free(production->report);
    g_free(production->bake_id);
    g_free(production->out);
    g_free(production);
}

bool mb_production_check(const mb_episode *episode, mb_error *error)
{
    const mb_film_style *film = &episode->film;
    mb_titles titles;
    bool legible = mb_titles_create(&titles, episode, 0, film->width, film->height, error);
    mb_titles_destroy(&titles);
    return legible && (!film->music || mb_music_check(film->music, error) ||
                       mb_settings_blame(&episode->settings, MB_KEY_MUSIC, error));
}
