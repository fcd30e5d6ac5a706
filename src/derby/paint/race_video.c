#include "derby/paint/race_video.h"

#include "derby/paint/race_sound.h"
#include "pipeline/mark.h"
#include "pipeline/staging.h"
#include "video/video.h"

static bool write_frames(mb_broadcast *broadcast, const mb_video_options *format, mb_error *error)
{
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, format->width, format->height);
    g_autoptr(cairo_t) cairo = cairo_create(image);
    mb_video *video = mb_video_create(format, error);
    bool going = video;
    for (int frame = 0; going && frame < format->frame_count; frame++) {
        mb_report_progress(broadcast->options.run.progress, "frames",
                           (double)frame / format->frame_count);
        going = mb_broadcast_paint(broadcast, cairo, error) &&
                mb_video_write(video, cairo_image_surface_get_data(image), error);
        mb_broadcast_advance(broadcast);
    }
    going = going && mb_video_finish(video, error);
    mb_video_destroy(video);
    return going;
}

// The broadcast plays twice, because the encoder needs all of the sound before the first frame.
bool mb_race_video_write(const mb_race_video_options *options, const char *path, mb_error *error)
{
    g_autoptr(mb_staging) staging = mb_staging_for_file(path, error);
    if (!staging)
        return false;
    g_autofree char *soundtrack = g_strconcat(staging->path, ".wav", NULL);
    g_autoptr(mb_broadcast) heard = mb_broadcast_create(options, error);
    if (!heard || !mb_race_sound_write(heard, soundtrack, error))
        return false;
    mb_video_options format = {
        .path = staging->path,
        .width = heard->options.width,
        .height = heard->options.height,
        .soundtrack = soundtrack,
        .frame_count = heard->frame,
        .fps = heard->options.fps,
        .comment = MB_MARK_START,
        .bgrx = true,
        .quick = true,
    };
    g_autoptr(mb_broadcast) seen = mb_broadcast_create(options, error);
    return seen && write_frames(seen, &format, error) && mb_staging_commit_file(staging, error);
}
