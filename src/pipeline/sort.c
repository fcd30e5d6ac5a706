#include "pipeline/sort.h"

#include <stdio.h>
#include <string.h>

#include "pipeline/files.h"
#include "pipeline/report.h"
#include "pipeline/stamp.h"

static char *stalled_folder(const mb_film_options *options)
{
    if (options->form == MB_FILM_FRAMES)
        return g_build_filename(options->path, MB_STALLED_FOLDER, NULL);
    int stem = (int)(strrchr(options->path, '.') - options->path);
    return g_strdup_printf("%.*s." MB_STALLED_FOLDER, stem, options->path);
}

// It will be removed, with all that it holds.
static bool check_unfinished(const char *out, mb_error *error)
{
    g_autofree char *hash = mb_read_file(out, MB_INPUTS_FILE);
    return hash || !g_file_test(out, G_FILE_TEST_EXISTS) ||
           mb_fail(error, MB_BAD_INPUT, "%s exists and marbles did not make it; move it", out);
}

// If so, it fills the results from the video's stamp.
static bool is_up_to_date(const mb_episode *episode, const mb_film_options *options, mb_run run,
                          mb_bake_result *baked, mb_film_result *filmed)
{
    g_auto(mb_stamp) stamp = {0};
    mb_mark order;
    mb_error ignored; // the bake will meet it too
    if (!mb_may_keep(run, options->path) || !mb_stamp_read(options->path, &stamp) ||
        !mb_order_mark(episode, options, &order, &ignored) || !mb_same_mark(order, stamp.order) ||
        !mb_report_parse(stamp.report, baked))
        return false;
    int first = g_array_index(stamp.parts, mb_film_part, 0).frames.first;
    mb_frame_range last = g_array_index(stamp.parts, mb_film_part, stamp.parts->len - 1).frames;
    const mb_render_options *look = &options->look;
    *filmed = (mb_film_result){.frames = {first, last.first + last.count - first},
                               .up_to_date = true,
                               .width = look->width ? look->width : episode->film.width,
                               .height = look->width ? look->height : episode->film.height,
                               .fps = episode->film.direction.clock.fps,
                               .painted = baked->painted};
    return true;
}

// In one step where it can, for a folder that was half removed would no longer look like ours.
static void discard(const char *out, const mb_staging *staging)
{
    g_autofree char *bin = g_build_filename(staging->folder, "finished", NULL);
    if (rename(out, bin) != 0)
        mb_remove_folder(out);
}

static bool bake_and_film(const mb_episode *episode, const mb_film_options *options,
                          mb_staging *staging, mb_run run, mb_bake_result *baked,
                          mb_film_result *filmed, mb_error *error)
{
    g_autofree char *out = g_strconcat(
        options->path, options->form == MB_FILM_FRAMES ? "/unfinished" : ".unfinished", NULL);
    if (!g_file_test(out, G_FILE_TEST_EXISTS) &&
        is_up_to_date(episode, options, run, baked, filmed))
        return true;
    g_autofree char *stalled = stalled_folder(options);
    if (!check_unfinished(out, error) || !mb_bake_into(episode, out, stalled, run, baked, error))
        return false;
    g_autoptr(mb_production) production =
        mb_production_open_bake(&episode->settings, out, &options->look, error);
    if (!production || !mb_film_write(production, options, staging, run, filmed, error))
        return false;
    discard(out, staging);
    return true;
}

bool mb_sort(const mb_settings *settings, const mb_film_options *options, mb_run run,
             mb_bake_result *baked, mb_film_result *filmed, mb_error *error)
{
    *baked = (mb_bake_result){0};
    g_auto(mb_episode) episode = {0};
    g_autoptr(mb_staging) staging = NULL;
    return mb_episode_check(settings, mb_machines, &episode, error) &&
           mb_production_check(&episode, error) && mb_film_prepare(options, &staging, error) &&
           bake_and_film(&episode, options, staging, run, baked, filmed, error);
}
