// What the video tests share. They run the real ffmpeg and ffprobe, in the scratch folder.
#pragma once

#include <gio/gio.h>

#include "inside.h"
#include "sound/sample_hits.h"

enum {
    SIDE = 16,
    FRAME_SIZE = SIDE * SIDE * 3,
};

// Everything that the command prints, on either stream.
static inline GString *run(const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GSubprocess) child =
        g_subprocess_newv((const char *const *)words,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
    g_autoptr(GBytes) output = NULL;
    assert_true(g_subprocess_communicate(child, NULL, NULL, &output, NULL, NULL));
    assert_true(g_subprocess_get_successful(child));
    return g_string_new_len(g_bytes_get_data(output, NULL), (gssize)g_bytes_get_size(output));
}

static inline void write_sound(const char *path, mb_sound_options options)
{
    mb_error error;
    assert_ok(mb_sound_write(&options, path, &error), error);
}

static inline double last_figure(const GString *log, const char *label)
{
    const char *found = g_strrstr(log->str, label);
    assert_non_null(found);
    return g_ascii_strtod(found + strlen(label), NULL);
}
