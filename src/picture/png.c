#include "picture/png.h"

#include <string.h>

#include "picture/libvips.h"

// zlib's level: the default of 6 takes longer than drawing the frame.
enum {
    COMPRESSION = 2
};

static bool write_png(const uint8_t *pixels, int width, int height, int bands, const char *path,
                      mb_error *error)
{
    mb_vips_start();
    g_autoptr(mb_image) image = vips_image_new_from_memory(pixels, (size_t)width * height * bands,
                                                           width, height, bands, VIPS_FORMAT_UCHAR);
    g_autofree void *bytes = NULL;
    size_t size = 0;
    if (!image || vips_pngsave_buffer(image, &bytes, &size, "compression", COMPRESSION, "filter",
                                      VIPS_FOREIGN_PNG_FILTER_UP, "strip", TRUE, NULL)) {
        g_autofree char *cause = mb_vips_take_error();
        return mb_fail(error, MB_FAILED, "cannot encode %s: %s", path, cause);
    }
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, bytes, (gssize)size, &failure) ||
           mb_fail(error, MB_FAILED, "%s", failure->message);
}

bool mb_png_write_mosaic(const mb_mosaic *mosaic, const char *path, mb_error *error)
{
    size_t count = (size_t)mosaic->lanes * mosaic->rows;
    int bands = memchr(mosaic->cells, MB_EMPTY_CELL, count) ? 4 : 3;
    uint8_t *pixels = g_malloc0_n(count, bands);
    for (size_t i = 0; i < count; i++) {
        if (mosaic->cells[i] == MB_EMPTY_CELL)
            continue;
        mb_color color = mosaic->palette.colors[mosaic->cells[i]];
        const uint8_t opaque[] = {color.r, color.g, color.b, UINT8_MAX};
        memcpy(pixels + i * bands, opaque, bands);
    }
    bool written = write_png(pixels, mosaic->lanes, mosaic->rows, bands, path, error);
    g_free(pixels);
    return written;
}

bool mb_png_write_frame(const uint8_t *pixels, int width, int height, const char *path,
                        mb_error *error)
{
    return write_png(pixels, width, height, 3, path, error);
}
