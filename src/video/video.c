#include "video/video.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/timeline.h"

enum {
    AUDIO_RATE = 48000,
    SAMPLES_PER_FRAME = AUDIO_RATE / MB_FILM_FPS,
};

struct mb_video {
    GSubprocess *ffmpeg;
    int frames; // a socket: unlike a pipe, it can be written without the risk of SIGPIPE
    int log;    // a file: unlike a pipe, it cannot fill up and block ffmpeg
    size_t frame_size;
    int frames_left;
    char *path;
};

// Options that hold no path, so that spaces can part them.
G_GNUC_PRINTF(2, 3) static void add_options(GStrvBuilder *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_strv_builder_addv(command, (const char **)words);
}

// Without the prefix, a name that starts with a dash or holds a colon is an option or a protocol.
static void add_path(GStrvBuilder *command, const char *path)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_strv_builder_add(command, url);
}

static GStrv ffmpeg_command(const mb_video_options *options)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_options(command, "ffmpeg -nostdin -loglevel error -xerror -y");
    add_options(command,
                "-f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d -i pipe:0",
                options->width, options->height, MB_FILM_FPS);
    if (options->soundtrack) {
        long long first = (long long)options->first_frame * SAMPLES_PER_FRAME;
        add_options(command, "-f wav -i");
        add_path(command, options->soundtrack);
        add_options(command,
                    "-af aresample=%d,atrim=start_sample=%lld:end_sample=%lld,asetpts=PTS-STARTPTS",
                    AUDIO_RATE, first, first + (long long)options->frame_count * SAMPLES_PER_FRAME);
        // Noise substitution would replace clicks with hiss whose peaks are not the soundtrack's.
        add_options(command, "-c:a aac -b:a 256k -aac_pns 0");
    }
    // Left to itself, ffmpeg converts with the BT.601 matrix and tags nothing.
    add_options(command, "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
                         "format=yuv420p");
    add_options(command,
                "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv");
    // The encoder shares its cores with the renderer, so it spends bits instead of time.
    add_options(command, "-c:v libx264 -preset veryfast -crf 16 -movflags +faststart -f mp4");
    add_path(command, options->path);
    return g_strv_builder_end(command);
}

static bool start(mb_video *video, const mb_video_options *options, mb_error *error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *log_path = NULL;
    video->log = g_file_open_tmp("marbles-ffmpeg-XXXXXX", &log_path, &cause);
    if (video->log < 0)
        return mb_fail(error, MB_FAILED, "cannot start ffmpeg: %s", cause->message);
    (void)g_unlink(log_path);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return mb_fail(error, MB_FAILED, "cannot start ffmpeg: %s", g_strerror(errno));
    video->frames = ends[0];

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(video->log));
    g_auto(GStrv) command = ffmpeg_command(options);
    video->ffmpeg = g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &cause);
    return video->ffmpeg ||
           mb_fail(error, MB_FAILED, "cannot start ffmpeg; install it and put it on the PATH (%s)",
                   cause->message);
}

static bool check_options(const mb_video_options *options, mb_error *error)
{
    if (options->width < 2 || options->height < 2 || options->width % 2 || options->height % 2)
        return mb_fail(error, MB_BAD_INPUT, "a video needs an even width and height, not %dx%d",
                       options->width, options->height);
    return (options->first_frame >= 0 && options->frame_count > 0) ||
           mb_fail(error, MB_BAD_INPUT, "a video needs at least one frame of the film");
}

mb_video *mb_video_create(const mb_video_options *options, mb_error *error)
{
    if (!check_options(options, error))
        return NULL;
    mb_video *video = g_new(mb_video, 1);
    *video = (mb_video){.frames = -1,
                        .log = -1,
                        .frame_size = (size_t)options->width * (size_t)options->height * 3,
                        .frames_left = options->frame_count,
                        .path = g_strdup(options->path)};
    if (start(video, options, error))
        return video;
    mb_video_destroy(video);
    return NULL;
}

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

// Ends the frames and waits for ffmpeg. If it failed, the error quotes it.
static bool wait_for_ffmpeg(mb_video *video, mb_error *error)
{
    close_once(&video->frames);
    g_autoptr(GError) cause = NULL;
    bool succeeded = g_subprocess_wait_check(video->ffmpeg, NULL, &cause);
    char log[1024] = "";
    bool complained = pread(video->log, log, sizeof log - 1, 0) > 0;
    if (succeeded && video->frames_left == 0)
        return true;
    return mb_fail(error, MB_FAILED, "ffmpeg could not write %s: %s", video->path,
                   complained ? g_strchomp(log)
                   : cause    ? cause->message
                              : "it ended before the last frame");
}

bool mb_video_write(mb_video *video, const uint8_t *pixels, mb_error *error)
{
    if (video->frames_left == 0)
        return mb_fail(error, MB_FAILED, "%s was given too many frames", video->path);
    for (size_t done = 0; done < video->frame_size;) {
        ssize_t sent = send(video->frames, pixels + done, video->frame_size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return wait_for_ffmpeg(video, error);
        done += (size_t)MAX(sent, 0);
    }
    video->frames_left--;
    return true;
}

bool mb_video_finish(mb_video *video, mb_error *error)
{
    return wait_for_ffmpeg(video, error);
}

void mb_video_destroy(mb_video *video)
{
    if (!video)
        return;
    if (video->ffmpeg) {
        g_subprocess_force_exit(video->ffmpeg);
        g_subprocess_wait(video->ffmpeg, NULL, NULL);
        g_object_unref(video->ffmpeg);
    }
    close_once(&video->frames);
    close_once(&video->log);
    g_free(video->path);
    g_free(video);
}
