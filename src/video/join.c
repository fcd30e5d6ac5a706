#include "video/join.h"

#include "video/ffmpeg.h"

// For an ffmpeg that runs in another folder. Free it.
static char *absolute(const char *path)
{
    g_autofree char *here = g_get_current_dir();
    return g_build_filename(g_path_is_absolute(path) ? "" : here, path, NULL);
}

// It carries on past a part that it cannot open or finish, and only says so.
static bool wait_for_silence(mb_ffmpeg *ffmpeg, bool sent, const char *task, mb_error *error)
{
    return mb_ffmpeg_wait(ffmpeg, task, error) &&
           ((sent && !*ffmpeg->said) ||
            mb_fail(error, MB_FAILED, "ffmpeg could not %s: %s", task, ffmpeg->said));
}

// The list goes through a pipe, and ffmpeg runs in the parts' folder, so that it holds only names
// of our own: it has no way to spell some paths.
bool mb_video_join(const mb_join_options *options, mb_error *error)
{
    g_autoptr(GString) list = g_string_new("ffconcat version 1.0\n");
    for (int i = 0; i < options->part_count; i++) {
        char seconds[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(seconds, sizeof seconds, "%.6f", options->parts[i].seconds);
        g_string_append_printf(list, "file file:%s\nduration %s\n", options->parts[i].name,
                               seconds);
    }
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    g_autofree char *path = absolute(options->path);
    ffmpeg->folder = options->folder;
    mb_ffmpeg_add(ffmpeg,
                  "-f concat -safe 0 -auto_convert 0 -protocol_whitelist pipe,file -i pipe:0 -i");
    mb_ffmpeg_add_path(ffmpeg, options->sound);
    mb_ffmpeg_add(ffmpeg, "-map 0:v -map 1:a -c copy -movflags +faststart");
    mb_ffmpeg_add_mp4(ffmpeg, options->comment, path);
    if (!mb_ffmpeg_start(ffmpeg, error))
        return false;
    bool sent = mb_ffmpeg_send(ffmpeg, list->str, list->len);
    return wait_for_silence(ffmpeg, sent, "join the film", error);
}

bool mb_video_split(const char *path, const int *lengths, int count, const char *folder,
                    mb_error *error)
{
    g_autoptr(GString) ends = g_string_new(NULL);
    for (int i = 0, end = 0; i < count; i++)
        g_string_append_printf(ends, i ? ",%d" : "%d", end += lengths[i]);
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    g_autofree char *video = absolute(path);
    ffmpeg->folder = folder;
    mb_ffmpeg_add(ffmpeg, "-f mp4 -i");
    mb_ffmpeg_add_path(ffmpeg, video);
    mb_ffmpeg_add(ffmpeg,
                  "-map 0:v -c copy -xerror -f segment -reset_timestamps 1 -segment_frames %s %s",
                  ends->str, MB_VIDEO_PIECE);
    return mb_ffmpeg_start(ffmpeg, error) &&
           wait_for_silence(ffmpeg, true, "take parts from the earlier film", error);
}
