#include "picture/png.h"

#include <string.h>
#include <zlib.h>

#include "picture/libvips.h"
#include "text/text_file.h"

enum {
    COMPRESSION = 2,   // zlib's level: the default of 6 takes longer than drawing the frame
    HEADER_BYTES = 33, // the signature and the IHDR chunk
};

// libvips would compress the text, and then no search of the file could find it.
static void insert_comment(GString *png, const char *comment)
{
    static const char start[] = "tEXtComment";
    g_autoptr(GString) chunk = g_string_append(g_string_new_len(start, sizeof start), comment);
    uint32_t length = GUINT32_TO_BE(chunk->len - strlen("tEXt"));
    uint32_t check = GUINT32_TO_BE(crc32(0, (const Bytef *)chunk->str, chunk->len));
    g_string_prepend_len(chunk, (const char *)&length, sizeof length);
    g_string_append_len(chunk, (const char *)&check, sizeof check);
    g_string_insert_len(png, HEADER_BYTES, chunk->str, (gssize)chunk->len);
}

static bool write_png(const uint8_t *pixels, int width, int height, int bands, const char *comment,
                      const char *path, mb_error *error)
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
    g_autoptr(GString) png = g_string_new_len(bytes, (gssize)size);
    if (comment)
        insert_comment(png, comment);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, png->str, (gssize)png->len, &failure) ||
           mb_fail_to_set_contents(error, path, failure);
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
    bool written = write_png(pixels, mosaic->lanes, mosaic->rows, bands, NULL, path, error);
    g_free(pixels);
    return written;
}

bool mb_png_write_frame(const uint8_t *pixels, int width, int height, const char *comment,
                        const char *path, mb_error *error)
{
    return write_png(pixels, width, height, 3, comment, path, error);
}
