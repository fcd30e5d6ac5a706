// An X server of the tests' own, with one preview on it.
#pragma once

#include <gio/gio.h>
#include <signal.h>

#include "episode.h"

// In pixels. The window is put at the top left of the screen.
enum {
    SCREEN_WIDTH = 512,
    SCREEN_HEIGHT = 256,
    WINDOW_WIDTH = 480,
    WINDOW_HEIGHT = 220,
};

static GSubprocess *server, *preview;

static inline int start_desktop(void **state)
{
    if (bake_once(state) != 0)
        return -1;
    g_autofree char *size = g_strdup_printf("%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    server = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "Xvfb", "-displayfd", "1",
                              "-nolisten", "tcp", "-noreset", "-r", "-screen", "0", size, "-fbdir",
                              ".", NULL);
    assert_non_null(server);
    g_autoptr(GDataInputStream) said =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(said, NULL, NULL, NULL);
    assert_non_null(number);
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", "played.raw", TRUE);
    return 0;
}

static inline void stop(GSubprocess **process)
{
    if (!*process)
        return;
    g_subprocess_send_signal(*process, SIGTERM);
    g_subprocess_wait(*process, NULL, NULL);
    g_clear_object(process);
}

static inline int stop_desktop(void **state)
{
    stop(&preview);
    stop(&server);
    return inside_leave(state);
}

// Commands of xdotool.
static inline void user(const char *format, ...) G_GNUC_PRINTF(1, 2);
static inline void user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *actions = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strdup_printf("timeout %d xdotool %s", PATIENCE_SECONDS, actions);
    shell(0, command);
}

// 0xRRGGBB for each pixel, as Xvfb keeps them at the end of its file. Free it.
static inline uint32_t *screenshot(void)
{
    g_autofree char *file = NULL;
    size_t size, bytes = 4UL * SCREEN_WIDTH * SCREEN_HEIGHT;
    assert_true(g_file_get_contents("Xvfb_screen0", &file, &size, NULL) && size > bytes);
    return g_memdup2(file + size - bytes, bytes);
}

static inline uint32_t pixel_at(int x, int y)
{
    g_autofree uint32_t *screen = screenshot();
    return screen[y * SCREEN_WIDTH + x] & 0xffffff;
}

// What it prints goes to out.txt and err.txt.
static inline void open_preview(void)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(0);
    g_subprocess_launcher_set_stdout_file_path(launcher, "out.txt");
    g_subprocess_launcher_set_stderr_file_path(launcher, "err.txt");
    preview = g_subprocess_launcher_spawn(launcher, NULL, MARBLES_FOLDER "/marbles", "preview", "e",
                                          "--workers", "1", NULL);
    assert_non_null(preview);
    wait_until(pixel_at(SCREEN_WIDTH / 2, SCREEN_HEIGHT * 3 / 4) != 0);
    user("search --name 'e - marbles preview' windowmove 0 0 windowsize %d %d windowfocus",
         WINDOW_WIDTH, WINDOW_HEIGHT);
}

static inline bool has_said(const char *path, const char *words)
{
    g_autofree char *text = file_text(path);
    return strstr(text, words);
}
