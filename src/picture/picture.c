#include "picture/picture.h"

#include <glib.h>

#include "base/procedural.h"
#include "picture/photo.h"
#include "picture/quantize.h"
#include "picture/sunset.h"

static bool draw(const mb_picture_options *options, mb_color *cells, mb_error *error)
{
    if (!mb_is_procedural(options->source))
        return mb_photo_read(options, cells, error);
    if (g_ascii_strcasecmp(options->source, MB_SUNSET) != 0)
        return mb_fail(error, MB_BAD_INPUT,
                       "there is no picture called %s; use " MB_SUNSET " or a file",
                       options->source);
    mb_sunset_draw(options->lanes, options->rows, options->aspect, cells);
    return true;
}

bool mb_picture_load(const mb_picture_options *options, mb_mosaic *mosaic, mb_error *error)
{
    int count = options->lanes * options->rows;
    mb_color *colors = g_new0(mb_color, count);
    *mosaic = (mb_mosaic){.lanes = options->lanes, .rows = options->rows};
    bool drawn = draw(options, colors, error);
    if (drawn) {
        mosaic->cells = g_new(uint8_t, count);
        mb_quantize(colors, count, options->colors, &mosaic->palette, mosaic->cells);
    }
    g_free(colors);
    return drawn;
}

void mb_mosaic_destroy(mb_mosaic *mosaic)
{
    if (mosaic)
        g_clear_pointer(&mosaic->cells, g_free);
}
