#include "pipeline/plan.h"

#include "picture/png.h"
#include "picture/preview.h"
#include "pipeline/files.h"
#include "pipeline/inputs.h"
#include "pipeline/production.h"

bool mb_new_episode(const mb_settings *settings, const char *folder, mb_run run,
                    mb_episode *episode, mb_design *design, mb_error *error)
{
    *design = (mb_design){0};
    if (!mb_episode_check(settings, mb_machines, episode, error))
        return false;
    g_autofree char *path = g_build_filename(folder, MB_EPISODE_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return mb_fail(error, MB_BAD_INPUT, "%s already exists; edit it, or use another folder",
                       path);
    if (!mb_production_check(episode, error) || !mb_design_create(episode, run, design, error))
        return false;
    mb_settings *saved = &episode->settings;
    mb_settings_set(saved, MB_KEY_MACHINE, g_strdup(episode->machine->name));
    mb_settings_set(saved, MB_KEY_LANES, g_strdup_printf("%d", design->target.lanes));
    mb_settings_set(saved, MB_KEY_ROWS, g_strdup_printf("%d", design->target.rows));
    mb_settings_set(saved, MB_KEY_SEED, g_strdup_printf("%" G_GUINT64_FORMAT, episode->seed));
    return mb_inputs_save(episode, folder, error);
}

bool mb_write_target(const mb_episode *episode, const mb_design *design, const char *folder,
                     mb_error *error)
{
    const mb_mosaic *target = &design->target;
    g_autofree char *small = g_build_filename(folder, MB_TARGET_FILE, NULL);
    g_autofree char *large = g_build_filename(folder, MB_PREVIEW_FILE, NULL);
    return mb_png_write_mosaic(target, small, error) &&
           mb_preview_write(target, episode->machine->aspect(target->lanes, target->rows), large,
                            error);
}

bool mb_plan_episode(const char *folder, mb_run run, mb_episode *episode, mb_design *design,
                     mb_error *error)
{
    *design = (mb_design){0};
    g_autofree char *out = g_build_filename(folder, MB_OUT_FOLDER, NULL);
    return mb_episode_read(folder, NULL, mb_machines, episode, error) &&
           mb_design_create(episode, run, design, error) && mb_make_folder(out, error) &&
           mb_write_target(episode, design, out, error);
}
