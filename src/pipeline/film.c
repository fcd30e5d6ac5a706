#include "pipeline/film.h"

#include "base/timeline.h"
#include "picture/png.h"
#include "pipeline/bake.h"
#include "pipeline/files.h"
#include "pipeline/frame_loop.h"
#include "pipeline/soundtrack.h"
#include "video/video.h"

typedef struct {
    const mb_film_options *options;
    mb_staging *staging;
    mb_renderer *renderer;
    mb_frame_range frames;
    mb_run run;
} film;

static char *frame_path(const mb_film_options *options, int frame)
{
    g_autofree char *name = g_strdup_printf("%05d.png", frame);
    return g_build_filename(options->path, name, NULL);
}

// The first frame at or after a time. The slack keeps a rounded 0.0334 from skipping frame 1.
static double frame_from(double time)
{
    return ceil(time * MB_FILM_FPS - 0.02);
}

static bool check_video(const mb_film_options *options, mb_error *error)
{
    if (!mb_check_extension(options->path, ".mp4", "a video", error))
        return false;
    if (options->look.width % 2 != 0 || options->look.height % 2 != 0)
        return mb_fail(error, MB_BAD_INPUT, "a video cannot be %dx%d; use an even width and height",
                       options->look.width, options->look.height);
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    return ffmpeg || mb_fail(error, MB_FAILED, "a video needs ffmpeg on the PATH; install it");
}

mb_staging *mb_film_prepare(const mb_film_options *options, mb_error *error)
{
    if (options->form == MB_FILM_STILL)
        return mb_check_extension(options->path, ".png", "a still", error)
                   ? mb_staging_for_file(options->path, error)
                   : NULL;
    if (frame_from(options->to) <= frame_from(options->from)) {
        mb_set_error(error, MB_BAD_INPUT, "there is no frame from %g s up to %g s; end later",
                     options->from, options->to);
        return NULL;
    }
    if (options->form == MB_FILM_VIDEO)
        return check_video(options, error) ? mb_staging_for_file(options->path, error) : NULL;
    g_autofree char *first = frame_path(options, 0);
    return mb_make_folder(options->path, error) ? mb_staging_for_file(first, error) : NULL;
}

static bool choose_frames(const mb_recording *recording, const mb_film_options *options,
                          mb_frame_range *frames, mb_error *error)
{
    double total = mb_film_frames(mb_recording_duration(recording));
    bool still = options->form == MB_FILM_STILL;
    double first = frame_from(options->from);
    if (still ? first > total : first >= total)
        return mb_fail(error, MB_BAD_INPUT, "the film is only %.2f s long; use a time before %g s",
                       total / MB_FILM_FPS, options->from);
    frames->first = (int)first;
    frames->count = still ? 1 : (int)(fmin(frame_from(options->to), total) - first);
    return true;
}

static bool write_png(const film *self, const uint8_t *pixels, const char *target, mb_error *error)
{
    const mb_render_options *look = &self->options->look;
    return mb_png_write_frame(pixels, look->width, look->height, self->staging->path, error) &&
           mb_staging_commit_file(self->staging, target, error);
}

static bool write_still(const film *self, mb_error *error)
{
    const uint8_t *pixels = mb_render_frame(self->renderer, self->options->from, error);
    return pixels && write_png(self, pixels, self->staging->target, error);
}

static bool save_frame(void *context, int frame, const uint8_t *pixels, mb_error *error)
{
    const film *self = context;
    g_autofree char *path = frame_path(self->options, frame);
    return write_png(self, pixels, path, error);
}

static bool encode_frame(void *video, int frame, const uint8_t *pixels, mb_error *error)
{
    (void)frame;
    return mb_video_write(video, pixels, error);
}

static bool draw_frames(const film *self, mb_frame_sink sink, mb_error *error)
{
    return mb_frame_loop(self->renderer, self->frames.first, self->frames.count, sink,
                         self->run.progress, error);
}

static bool write_video(const film *self, const mb_recording *recording, const char *soundtrack,
                        mb_error *error)
{
    if (!g_file_test(soundtrack, G_FILE_TEST_EXISTS) &&
        !mb_soundtrack_write(recording, soundtrack, self->run, error))
        return false;
    mb_video_options options = {
        .path = self->staging->path,
        .width = self->options->look.width,
        .height = self->options->look.height,
        .soundtrack = soundtrack,
        .first_frame = self->frames.first,
        .frame_count = self->frames.count,
    };
    mb_video *video = mb_video_create(&options, error);
    bool written = video && draw_frames(self, (mb_frame_sink){encode_frame, video}, error) &&
                   mb_video_finish(video, error);
    mb_video_destroy(video);
    return written && mb_staging_commit_file(self->staging, self->staging->target, error);
}

bool mb_film_write(const mb_recording *recording, const char *soundtrack,
                   const mb_film_options *options, mb_staging *staging, mb_run run,
                   mb_frame_range *frames, mb_error *error)
{
    if (!choose_frames(recording, options, frames, error))
        return false;
    mb_render_options look = options->look;
    look.workers = run.workers;
    film self = {options, staging, mb_renderer_create(recording, &look, error), *frames, run};
    if (!self.renderer)
        return false;
    bool written = options->form == MB_FILM_VIDEO ? write_video(&self, recording, soundtrack, error)
                   : options->form == MB_FILM_FRAMES
                       ? draw_frames(&self, (mb_frame_sink){save_frame, &self}, error)
                       : write_still(&self, error);
    mb_renderer_destroy(self.renderer);
    return written;
}

bool mb_film(const char *folder, const mb_film_options *options, mb_run run, mb_frame_range *frames,
             bool *painted, mb_error *error)
{
    mb_recording *recording = mb_bake_open(folder, error);
    *painted = recording && mb_recording_cast(recording)->painted;
    g_autoptr(mb_staging) staging = recording ? mb_film_prepare(options, error) : NULL;
    g_autofree char *soundtrack = mb_soundtrack_path(folder);
    bool written =
        staging && mb_film_write(recording, soundtrack, options, staging, run, frames, error);
    mb_recording_close(recording);
    return written;
}
