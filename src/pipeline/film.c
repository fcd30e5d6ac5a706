#include "pipeline/film.h"

#include "pipeline/contact_sheet.h"
#include "pipeline/files.h"
#include "pipeline/sequence.h"
#include "pipeline/stills.h"

static bool check_place(const mb_film_options *options, mb_error *error)
{
    return options->force || mb_check_replaceable(options->path, MB_MARK_START, error);
}

bool mb_film_commit(const mb_film_options *options, mb_staging *staging, mb_error *error)
{
    return check_place(options, error) && mb_staging_commit_file(staging, error);
}

static bool stage_file(const mb_film_options *options, const char *extension, const char *kind,
                       mb_staging **staging, mb_error *error)
{
    return mb_check_extension(options->path, extension, kind, error) &&
           check_place(options, error) && (*staging = mb_staging_for_file(options->path, error));
}

static bool stage_video(const mb_film_options *options, mb_staging **staging, mb_error *error)
{
    if (options->look.width % 2 != 0 || options->look.height % 2 != 0)
        return mb_fail(error, MB_BAD_INPUT, "a video cannot be %dx%d; use an even width and height",
                       options->look.width, options->look.height);
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    if (!ffmpeg)
        return mb_fail(error, MB_FAILED, "a video needs ffmpeg on the PATH; install it");
    return options->shards || stage_file(options, ".mp4", "a video", staging, error);
}

// Runs that draw other frames can share the folder.
static bool stage_frames(const mb_film_options *options, mb_staging **staging, mb_error *error)
{
    g_autofree char *share = options->shards
                                 ? g_strdup_printf("%s/ from %g s, shard %d", options->path,
                                                   options->from, options->shard)
                                 : g_strdup_printf("%s/ from %g s", options->path, options->from);
    return mb_make_folder(options->path, error) && (*staging = mb_staging_for_file(share, error));
}

static bool fail_empty(const mb_film_options *options, mb_error *error)
{
    return mb_fail(error, MB_BAD_INPUT, "there is no frame from %g s up to %g s; end later",
                   options->from, options->to);
}

bool mb_film_prepare(const mb_film_options *options, mb_staging **staging, mb_error *error)
{
    if (options->form != MB_FILM_VIDEO && options->form != MB_FILM_FRAMES)
        return stage_file(options, ".png", "a still", staging, error);
    if (options->to <= options->from)
        return fail_empty(options, error);
    return (options->form == MB_FILM_VIDEO ? stage_video : stage_frames)(options, staging, error);
}

// The first frame at or after a time. The slack keeps a rounded 0.0334 from skipping frame 1.
static double frame_from(const mb_production *production, double time)
{
    return ceil((time - 6e-4) * production->camera.clock.fps);
}

static bool choose_frames(const mb_production *production, const mb_film_options *options,
                          mb_frame_range *frames, mb_error *error)
{
    int total = mb_production_frames(production);
    bool still = options->form == MB_FILM_STILL;
    double first = frame_from(production, options->from);
    if (still ? first > total : first >= total)
        return mb_fail(error, MB_BAD_INPUT, "the film is only %.2f s long; use a time before %g s",
                       mb_frame_time(production, total), options->from);
    frames->first = (int)first;
    frames->count = still ? 1 : (int)(fmin(frame_from(production, options->to), total) - first);
    return frames->count > 0 || fail_empty(options, error);
}

static bool mark_picture(const mb_production *production, const mb_film_options *options,
                         mb_mark *mark, mb_error *error)
{
    // At a frame's own time, a still is that frame's file.
    double frame = options->from * production->camera.clock.fps;
    if (options->form == MB_FILM_STILL && fabs(frame - round(frame)) < 1e-6) {
        *mark = mb_frame_mark(mb_part_mark(production, (int)lround(frame)), (int)lround(frame));
        return true;
    }
    if (!mb_order_mark(&production->episode, options, mark, error))
        return false;
    *mark = mb_mark_with(*mark, production->bake_id);
    return true;
}

static bool draw_picture(const mb_production *production, const mb_film_options *options,
                         mb_mark mark, const char *path, mb_run run, mb_error *error)
{
    if (options->form == MB_FILM_SHEET)
        return mb_write_contact_sheet(production, run, mark, path, error);
    return options->form == MB_FILM_COVER
               ? mb_write_cover(production, mark, path, error)
               : mb_write_still(production, options->from, mark, path, error);
}

static bool write_picture(const mb_production *production, const mb_film_options *options,
                          mb_staging *staging, mb_run run, mb_film_result *result, mb_error *error)
{
    result->frames.count = options->form == MB_FILM_SHEET ? MB_SHEET_FRAMES : 1;
    if (options->form == MB_FILM_SHEET)
        mb_measure_contact_sheet(production, &result->width, &result->height);
    mb_mark mark;
    if (!mark_picture(production, options, &mark, error))
        return false;
    result->up_to_date = mb_may_keep(run, options->path) && mb_png_has_mark(options->path, mark);
    if (result->up_to_date)
        return true;
    result->drawn = result->frames.count;
    return draw_picture(production, options, mark, staging->path, run, error) &&
           mb_film_commit(options, staging, error);
}

bool mb_film_write(const mb_production *production, const mb_film_options *options,
                   mb_staging *staging, mb_run run, mb_film_result *result, mb_error *error)
{
    *result = (mb_film_result){.width = production->look.width,
                               .height = production->look.height,
                               .fps = production->camera.clock.fps,
                               .painted = mb_recording_cast(production->recording)->painted};
    if (!choose_frames(production, options, &result->frames, error))
        return false;
    mb_sequence sequence = {production, options, staging, run, result};
    if (options->form == MB_FILM_VIDEO)
        return mb_write_video(&sequence, error);
    if (options->form == MB_FILM_FRAMES)
        return mb_write_frames(&sequence, error);
    return write_picture(production, options, staging, run, result, error);
}

bool mb_film(const char *folder, const mb_settings *settings, const mb_film_options *options,
             mb_run run, mb_film_result *result, mb_error *error)
{
    g_autoptr(mb_production) production =
        mb_production_open(folder, settings, &options->look, error);
    g_autoptr(mb_staging) staging = NULL;
    return production && mb_film_prepare(options, &staging, error) &&
           mb_film_write(production, options, staging, run, result, error);
}
