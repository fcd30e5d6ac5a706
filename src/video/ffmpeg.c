#include "video/ffmpeg.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define FULL_DISK "No space left on device"

mb_ffmpeg *mb_ffmpeg_create(void)
{
    mb_ffmpeg *ffmpeg = g_new(mb_ffmpeg, 1);
    *ffmpeg = (mb_ffmpeg){.command = g_strv_builder_new(), .input = -1, .log = -1};
    mb_ffmpeg_add(ffmpeg, "ffmpeg -nostdin -hide_banner -nostats -loglevel error -y");
    return ffmpeg;
}

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void mb_ffmpeg_destroy(mb_ffmpeg *ffmpeg)
{
    if (!ffmpeg)
        return;
    if (ffmpeg->process) {
        g_subprocess_force_exit(ffmpeg->process);
        g_subprocess_wait(ffmpeg->process, NULL, NULL);
        g_object_unref(ffmpeg->process);
    }
    close_once(&ffmpeg->input);
    close_once(&ffmpeg->log);
    g_strv_builder_unref(ffmpeg->command);
    g_free(ffmpeg);
}

void mb_ffmpeg_add(mb_ffmpeg *ffmpeg, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_strv_builder_addv(ffmpeg->command, (const char **)words);
}

// Without the prefix, a name that starts with a dash or holds a colon is an option or a protocol.
void mb_ffmpeg_add_path(mb_ffmpeg *ffmpeg, const char *path)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_strv_builder_add(ffmpeg->command, url);
}

void mb_ffmpeg_add_mp4(mb_ffmpeg *ffmpeg, const char *comment, const char *path)
{
    g_autofree char *tag = g_strconcat("comment=", comment, NULL);
    g_strv_builder_add_many(ffmpeg->command, "-metadata", tag, "-xerror", "-f", "mp4", NULL);
    mb_ffmpeg_add_path(ffmpeg, path);
}

bool mb_ffmpeg_start(mb_ffmpeg *ffmpeg, mb_error *error)
{
    ffmpeg->log = memfd_create("ffmpeg-log", MFD_CLOEXEC);
    int ends[2];
    if (ffmpeg->log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return mb_fail(error, MB_FAILED, "cannot start ffmpeg: %s", g_strerror(errno));
    ffmpeg->input = ends[0];

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    if (ffmpeg->folder)
        g_subprocess_launcher_set_cwd(launcher, ffmpeg->folder);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(ffmpeg->log));
    g_autoptr(GError) cause = NULL;
    g_auto(GStrv) command = g_strv_builder_end(ffmpeg->command);
    ffmpeg->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &cause);
    return ffmpeg->process ||
           mb_fail(error, MB_FAILED, "cannot start ffmpeg; install it and put it on the PATH (%s)",
                   cause->message);
}

bool mb_ffmpeg_send(mb_ffmpeg *ffmpeg, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(ffmpeg->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

bool mb_ffmpeg_wait(mb_ffmpeg *ffmpeg, const char *task, mb_error *error)
{
    close_once(&ffmpeg->input);
    g_autoptr(GError) cause = NULL;
    bool succeeded = g_subprocess_wait_check(ffmpeg->process, NULL, &cause);
    off_t room = sizeof ffmpeg->said - 1, from = lseek(ffmpeg->log, 0, SEEK_END) - room;
    bool spoke = pread(ffmpeg->log, ffmpeg->said, room, MAX(from, 0)) > 0;
    // A disk that fills as the file's last part is written does not change ffmpeg 5's exit status.
    if (succeeded && !g_regex_match_simple("^Error (writing trailer|closing file)", ffmpeg->said,
                                           G_REGEX_RAW | G_REGEX_MULTILINE, 0))
        return true;
    // It reports a full disk among guesses at other causes.
    if (strstr(ffmpeg->said, FULL_DISK))
        return mb_fail(error, MB_FAILED, "ffmpeg could not %s: " FULL_DISK, task);
    return mb_fail(error, MB_FAILED, "ffmpeg could not %s: %s", task,
                   spoke || !cause ? g_strchomp(ffmpeg->said) : cause->message);
}

bool mb_ffmpeg_run(mb_ffmpeg *ffmpeg, const char *task, mb_error *error)
{
    return mb_ffmpeg_start(ffmpeg, error) && mb_ffmpeg_wait(ffmpeg, task, error);
}
