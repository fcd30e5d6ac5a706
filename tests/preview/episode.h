// One small bake, in the folder `e`, that the tests of a program share.
#pragma once

#include "cli/shell.h"
#include "preview/take.h"

// Only a fault makes a wait this long, however busy the machine is.
#define PATIENCE_SECONDS 120

// Runs the statement that follows again and again until the condition holds.
#define until(condition)                                                                          \
    for (int64_t end_ = g_get_monotonic_time() + PATIENCE_SECONDS * G_USEC_PER_SEC; !(condition); \
         g_usleep(10000))                                                                         \
        if (g_get_monotonic_time() > end_)                                                        \
            fail_msg("it never came about that %s", #condition);                                  \
        else

#define wait_until(condition) until(condition) continue

static inline void set_film_keys(const char *lines)
{
    g_autofree char *text =
        g_strconcat("picture = procedural:sunset\nlanes = 2\nrows = 2\n", lines, "\n", NULL);
    put_file("e/episode.ini", text);
}

static inline int bake_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    // SDL would look for the desktop's message bus, and libdbus leaks where there is none.
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    set_film_keys("");
    shell(0, "marbles bake e --workers 1");
    return 0;
}

// Leaves episode.ini as it is.
static inline mb_take *take_with(mb_key key, const char *value)
{
    mb_settings settings = {0};
    settings.values[key] = (char *)value;
    mb_error error;
    mb_take *take = mb_take_open("e", &settings, &(mb_render_options){.workers = 1}, &error);
    if (!take)
        g_error("%s", error.message);
    return take;
}

// How many bytes of silence SDL's `disk` driver wrote before the first sound; -1 if there is less
// than `bytes` after them.
static inline long silence_in(const char *path, size_t bytes)
{
    g_autofree char *played = NULL;
    size_t size = 0, start = 0;
    g_file_get_contents(path, &played, &size, NULL);
    while (start < size && !played[start])
        start++;
    return start + bytes <= size ? (long)start : -1;
}
