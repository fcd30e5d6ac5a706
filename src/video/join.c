#include "video/join.h"

#include "video/ffmpeg.h"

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
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path =
        g_build_filename(g_path_is_absolute(options->path) ? "" : here, options->path, NULL);
    ffmpeg->folder = options->folder;
    mb_ffmpeg_add(ffmpeg,
                  "-f concat -safe 0 -auto_convert 0 -protocol_whitelist pipe,file -i pipe:0 -i");
    mb_ffmpeg_add_path(ffmpeg, options->sound);
    mb_ffmpeg_add(ffmpeg, "-map 0:v -map 1:a -c copy -movflags +faststart");
    mb_ffmpeg_add_mp4(ffmpeg, options->comment, path);
    if (!mb_ffmpeg_start(ffmpeg, error))
        return false;
    bool sent = mb_ffmpeg_send(ffmpeg, list->str, list->len);
    // It carries on past a part that it cannot open, and only says so.
    return mb_ffmpeg_wait(ffmpeg, "join the film", error) &&
           ((sent && !*ffmpeg->said) ||
            mb_fail(error, MB_FAILED, "ffmpeg could not join the film: %s", ffmpeg->said));
}
