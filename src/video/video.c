#include "video/video.h"

#include "base/clock.h"
#include "video/ffmpeg.h"
#include "video/yuv.h"

#define TASK "write the video"

struct mb_video {
    mb_ffmpeg *ffmpeg;
    size_t frame_size;
    int frames_left;
    int width, height;
    uint8_t *planes; // for a `bgrx` frame, converted
};

static void compose(mb_ffmpeg *ffmpeg, const mb_video_options *options)
{
    int fps = options->fps ? options->fps : MB_USUAL_CLOCK.fps;
    mb_ffmpeg_add(ffmpeg, "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %d -i pipe:0",
                  options->bgrx ? "yuv420p" : "rgb24", options->width, options->height, fps);
    if (options->soundtrack) {
        mb_ffmpeg_add(ffmpeg, "-f wav -i");
        mb_ffmpeg_add_path(ffmpeg, options->soundtrack);
        mb_ffmpeg_add(ffmpeg, "-af aresample=%d,atrim=end_sample=%lld " MB_FFMPEG_AAC,
                      MB_AUDIO_RATE, (long long)options->frame_count * MB_AUDIO_RATE / fps);
    }
    // Left to itself, ffmpeg converts with the BT.601 matrix and tags nothing.
    if (!options->bgrx)
        mb_ffmpeg_add(ffmpeg,
                      "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
                      "format=yuv420p");
    mb_ffmpeg_add(ffmpeg,
                  "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv");
    // The encoder shares its cores with the renderer, so it spends bits instead of time.
    mb_ffmpeg_add(ffmpeg, "-c:v libx264 -preset %s",
                  options->quick ? "superfast -bf 0 -crf 20" : "veryfast -crf 16");
    // Parts keep their frames in order and share their headers, on however many cores.
    mb_ffmpeg_add(ffmpeg, options->joinable
                              ? "-bf 0 -threads 4 -x264-params stitchable=1:cpu-independent=1"
                              : "-movflags +faststart");
    mb_ffmpeg_add_mp4(ffmpeg, options->comment, options->path);
}

static bool check_options(const mb_video_options *options, mb_error *error)
{
    if (options->width < 2 || options->height < 2 || options->width % 2 || options->height % 2)
        return mb_fail(error, MB_BAD_INPUT, "a video needs an even width and height, not %dx%d",
                       options->width, options->height);
    return options->frame_count > 0 ||
           mb_fail(error, MB_BAD_INPUT, "a video needs at least one frame");
}

mb_video *mb_video_create(const mb_video_options *options, mb_error *error)
{
    if (!check_options(options, error))
        return NULL;
    mb_video *video = g_new(mb_video, 1);
    size_t size = (size_t)options->width * (size_t)options->height * 3 / (options->bgrx ? 2 : 1);
    *video = (mb_video){mb_ffmpeg_create(),   size,
                        options->frame_count, options->width,
                        options->height,      options->bgrx ? g_malloc(size) : NULL};
    compose(video->ffmpeg, options);
    if (mb_ffmpeg_start(video->ffmpeg, error))
        return video;
    mb_video_destroy(video);
    return NULL;
}

bool mb_video_write(mb_video *video, const uint8_t *pixels, mb_error *error)
{
    if (video->frames_left == 0)
        return mb_fail(error, MB_FAILED, "the video was given too many frames");
    if (video->planes)
        MB_ISA_PICK(mb_convert_to_yuv, mb_best_isa())
    ((const uint32_t *)pixels, video->width, video->height, video->planes);
    if (!mb_ffmpeg_send(video->ffmpeg, video->planes ? video->planes : pixels, video->frame_size))
        return mb_video_finish(video, error);
    video->frames_left--;
    return true;
}

bool mb_video_finish(mb_video *video, mb_error *error)
{
    return mb_ffmpeg_wait(video->ffmpeg, TASK, error) &&
           (video->frames_left == 0 ||
            mb_fail(error, MB_FAILED, "ffmpeg could not " TASK ": it ended before the last frame"));
}

void mb_video_destroy(mb_video *video)
{
    if (!video)
        return;
    mb_ffmpeg_destroy(video->ffmpeg);
    g_free(video->planes);
    g_free(video);
}
