#include "derby/sheet/image.h"

#include <stdio.h>

#include "picture/png.h"
#include "pipeline/mark.h"

#define MARK MB_MARK_START " art"

bool mb_write_image(cairo_surface_t *image, const char *folder, const char *name, mb_error *error)
{
    int width = cairo_image_surface_get_width(image),
        height = cairo_image_surface_get_height(image);
    size_t count = (size_t)width * height;
    const uint32_t *words = (uint32_t *)cairo_image_surface_get_data(image);
    uint8_t *pixels = g_malloc_n(count, 3);
    for (size_t i = 0; i < count; i++)
        for (int channel = 0; channel < 3; channel++)
            pixels[3 * i + channel] = (uint8_t)(words[i] >> (16 - 8 * channel));
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool written = mb_png_write_frame(pixels, width, height, MARK, path, error);
    g_free(pixels);
    return written;
}

void mb_remove_image(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!strchr(name, '/') && g_str_has_suffix(name, ".png") && mb_file_head_has(path, MARK))
        (void)remove(path);
}
