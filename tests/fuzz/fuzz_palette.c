#include "fuzzing.h"
#include "picture/palette.h"

static GArray *read_palette(const void *bytes, size_t size)
{
    mb_error error;
    GArray *colors = mb_palette_read(write_fuzz_file("palette.txt", bytes, size), &error);
    if (colors)
        require(colors->len >= 1 && colors->len <= MB_PALETTE_MAX_ENTRIES);
    else
        require_refusal(&error, "palette.txt");
    return colors;
}

static void require_same_palette(const GArray *colors, const void *bytes, size_t size)
{
    g_autoptr(GArray) again = read_palette(bytes, size);
    require(!again == !colors);
    if (again && colors)
        g_assert_cmpmem(colors->data, colors->len * sizeof(mb_color), again->data,
                        again->len * sizeof(mb_color));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GArray) colors = read_palette(data, size);
    accepted_inputs += colors != NULL;
    gsize saved_size;
    g_autofree char *saved = as_notepad_saves(data, size, &saved_size);
    if (saved)
        require_same_palette(colors, saved, saved_size);
    return 0;
}
