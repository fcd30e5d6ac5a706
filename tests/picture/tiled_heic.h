// Phones save HEIC as a grid of tiles. libvips cannot, so this puts its single pictures into one.
#pragma once

#include "picture/samples.h"

enum {
    HEIC_TILE = 64 // pixels
};

// `layout` has a digit for each number, which gives its bytes. They are written big-endian.
static inline void heic_put(GString *file, const char *layout, ...)
{
    va_list numbers;
    va_start(numbers, layout);
    for (; *layout; layout++) {
        uint32_t number = GUINT32_TO_BE(va_arg(numbers, int));
        g_string_append_len(file, (char *)&number + 4 - (*layout - '0'), *layout - '0');
    }
    va_end(numbers);
}

static inline size_t heic_open(GString *file, const char *type)
{
    heic_put(file, "4", 0);
    return g_string_append(file, type)->len - 8;
}

static inline void heic_close(GString *file, size_t start)
{
    uint32_t size = GUINT32_TO_BE(file->len - start);
    memcpy(file->str + start, &size, sizeof size);
}

// A whole box of a flat tile's own file, from `skip` bytes in.
static inline void heic_copy(GString *to, mb_color color, const char *type, size_t skip)
{
    g_autoptr(mb_image) dot = from_pixels(&color, 1, 1, 3);
    g_autoptr(mb_image) tile = NULL;
    g_autofree void *bytes = NULL;
    size_t size;
    assert_int_equal(vips_zoom(dot, &tile, HEIC_TILE, HEIC_TILE, NULL), 0);
    assert_int_equal(
        vips_heifsave_buffer(tile, &bytes, &size, "Q", 89, "bitdepth", 8, "strip", TRUE, NULL), 0);
    const char *box = (const char *)memmem(bytes, size, type, 4) - 4;
    uint32_t length;
    memcpy(&length, box, sizeof length);
    g_string_append_len(to, box + skip, (gssize)(GUINT32_FROM_BE(length) - skip));
}

// Item 1 is the grid, and the tiles follow.
static inline void heic_list_items(GString *file, int tiles)
{
    size_t list = heic_open(file, "iinf");
    heic_put(file, "42", 0, tiles + 1);
    for (int item = 1; item <= tiles + 1; item++) {
        size_t entry = heic_open(file, "infe");
        heic_put(file, "1322", 2, item > 1, item, 0);
        g_string_append_len(file, item == 1 ? "grid" : "hvc1", 5);
        heic_close(file, entry);
    }
    heic_close(file, list);
    size_t references = heic_open(file, "iref");
    heic_put(file, "4", 0);
    size_t derived = heic_open(file, "dimg");
    heic_put(file, "22", 1, tiles);
    for (int tile = 0; tile < tiles; tile++)
        heic_put(file, "2", tile + 2);
    heic_close(file, derived);
    heic_close(file, references);
}

static inline void heic_describe_items(GString *file, mb_color any, int across, int down)
{
    size_t all = heic_open(file, "iprp"), properties = heic_open(file, "ipco");
    heic_copy(file, any, "hvcC", 0);
    heic_copy(file, any, "ispe", 0);
    size_t extent = heic_open(file, "ispe");
    heic_put(file, "444", 0, across * HEIC_TILE, down * HEIC_TILE);
    heic_close(file, extent);
    heic_close(file, properties);
    size_t uses = heic_open(file, "ipma");
    heic_put(file, "44211", 0, across * down + 1, 1, 1, 3);
    for (int tile = 0; tile < across * down; tile++)
        heic_put(file, "2111", tile + 2, 2, 0x81, 2);
    heic_close(file, uses);
    heic_close(file, all);
}

// Each tile has one colour.
static inline void write_tiled_heic(const char *path, const mb_color *colors, int across, int down)
{
    g_autoptr(GString) file = g_string_new_len("\0\0\0\30ftypheic\0\0\0\0mif1heic", 24);
    g_autoptr(GString) places = g_string_new(NULL);
    size_t data = heic_open(file, "mdat");
    for (int item = 1; item <= across * down + 1; item++) {
        int start = (int)file->len;
        if (item == 1)
            heic_put(file, "21122", 0, down - 1, across - 1, across * HEIC_TILE, down * HEIC_TILE);
        else
            heic_copy(file, colors[item - 2], "mdat", 8);
        heic_put(places, "22244", item, 0, 1, start, (int)file->len - start);
    }
    heic_close(file, data);

    size_t meta = heic_open(file, "meta");
    g_string_append_len(file, "\0\0\0\0\0\0\0\41hdlr\0\0\0\0\0\0\0\0pict\0\0\0\0\0\0\0\0\0\0\0\0",
                        37);
    g_string_append_len(file, "\0\0\0\16pitm\0\0\0\0\0\1", 14);
    size_t locations = heic_open(file, "iloc");
    heic_put(file, "422", 0, 0x4400, across * down + 1);
    g_string_append_len(file, places->str, (gssize)places->len);
    heic_close(file, locations);
    heic_list_items(file, across * down);
    heic_describe_items(file, colors[0], across, down);
    heic_close(file, meta);
    assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}
