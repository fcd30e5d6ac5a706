#include "picture/libvips.h"

#include <string.h>

static void ignore_warning(const char *domain, GLogLevelFlags level, const char *text, void *data)
{
    (void)domain, (void)level, (void)text, (void)data;
}

static void *start(void *unused)
{
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
    if (VIPS_INIT("marbles"))
        g_error("libvips did not start: %s", vips_error_buffer());
    // The cache would answer with the old pixels of a file that has changed.
    vips_cache_set_max(0);
    return unused;
}

void mb_vips_start(void)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start, NULL);
}

char *mb_vips_take_error(void)
{
    char *text = vips_error_buffer_copy();
    text[strcspn(text, "\n")] = '\0';
    return text;
}
