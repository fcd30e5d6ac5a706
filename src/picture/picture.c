#include "picture/picture.h"

#include "base/procedural.h"
#include "picture/photo.h"
#include "picture/quantize.h"
#include "picture/resample.h"
#include "picture/sunset.h"

enum {
    LEAST_ART_SIDE = 8 // fewer blocks than this are a flag or a flat colour, not pixel art
};

struct mb_picture {
    mb_picture_style style;
    mb_photo photo; // empty for the sunset
    int block;      // pixels across the largest squares of one colour that tile the photo
    GArray *palette;
};

static int common_divisor(int a, int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static bool differ(mb_vec3 a, mb_vec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

static int find_block(const mb_photo *photo)
{
    int block = common_divisor(photo->width, photo->height);
    for (int y = 0; y < photo->height && block > 1; y++) {
        const mb_vec3 *row = photo->light + (size_t)y * photo->width;
        for (int x = 0; x < photo->width; x++) {
            if (x > 0 && differ(row[x], row[x - 1]))
                block = common_divisor(block, x);
            if (y > 0 && differ(row[x], row[x - photo->width]))
                block = common_divisor(block, y);
        }
    }
    return block;
}

static bool read_source(mb_picture *picture, const char *source, int workers, mb_error *error)
{
    if (mb_is_procedural(source))
        return g_ascii_strcasecmp(source, MB_SUNSET) == 0 ||
               mb_fail(error, MB_BAD_INPUT,
                       "there is no picture called %s; use " MB_SUNSET " or a file", source);
    if (!mb_photo_read(source, picture->style.background, workers, &picture->photo, error))
        return false;
    picture->block = find_block(&picture->photo);
    return true;
}

mb_picture *mb_picture_open(const char *source, const mb_picture_style *style, GArray *palette,
                            int workers, mb_error *error)
{
    mb_picture *picture = g_new0(mb_picture, 1);
    picture->style = *style;
    picture->palette = palette ? g_array_ref(palette) : NULL;
    if (read_source(picture, source, workers, error))
        return picture;
    mb_picture_close(picture);
    return NULL;
}

void mb_picture_close(mb_picture *picture)
{
    if (!picture)
        return;
    g_clear_pointer(&picture->palette, g_array_unref);
    g_free(picture->photo.light);
    g_free(picture);
}

mb_grid mb_picture_own_grid(const mb_picture *picture)
{
    const mb_photo *photo = &picture->photo;
    if (!photo->light)
        return (mb_grid){0};
    mb_grid own = {.aspect = (float)photo->width / (float)photo->height};
    bool art = MIN(photo->width, photo->height) >= LEAST_ART_SIDE * picture->block;
    if (picture->style.zoom == 1) {
        own.lanes = photo->width / (art ? picture->block : 1);
        own.rows = photo->height / (art ? picture->block : 1);
    }
    return own;
}

// Whether each marble lies within one block of the photo, and the marbles cover all of it.
static bool is_own_size(const mb_picture *picture, mb_grid grid)
{
    const mb_photo *photo = &picture->photo;
    return photo->light && picture->style.zoom == 1 &&
           (int64_t)grid.lanes * photo->height == (int64_t)grid.rows * photo->width &&
           grid.lanes % (photo->width / picture->block) == 0;
}

static double place_crop(double pixels, double used, double focus)
{
    return used >= pixels ? (pixels - used) / 2
                          : CLAMP(focus * pixels - used / 2, 0, pixels - used);
}

static mb_crop choose_crop(const mb_picture *picture, mb_grid grid)
{
    const mb_picture_style *style = &picture->style;
    double width = picture->photo.width, height = picture->photo.height;
    if (is_own_size(picture, grid))
        return (mb_crop){0, 0, width, height};
    double across = (style->fit ? fmax : fmin)(width, height * grid.aspect) / style->zoom;
    double down = across / grid.aspect;
    return (mb_crop){place_crop(width, across, style->focus_x),
                     place_crop(height, down, style->focus_y), across, down};
}

static int color_limit(const mb_picture *picture, mb_grid grid, const mb_color *colors)
{
    if (picture->style.colors)
        return picture->style.colors;
    mb_palette own;
    bool keep_all = picture->palette ||
                    (is_own_size(picture, grid) &&
                     mb_collect_colors(colors, grid.lanes * grid.rows, MB_MAX_COLORS, &own));
    return keep_all ? MB_MAX_COLORS : MB_USUAL_COLORS;
}

mb_mosaic mb_picture_mosaic(const mb_picture *picture, mb_grid grid)
{
    int count = grid.lanes * grid.rows;
    g_autofree mb_color *colors = g_new0(mb_color, count);
    if (picture->photo.light)
        mb_resample(&picture->photo, choose_crop(picture, grid), picture->style.background,
                    grid.lanes, grid.rows, colors);
    else
        mb_sunset_draw(grid.lanes, grid.rows, grid.aspect, colors);
    mb_quantize_options options = {color_limit(picture, grid, colors), picture->palette,
                                   picture->style.dither};
    mb_mosaic mosaic = {.lanes = grid.lanes, .rows = grid.rows, .cells = g_new(uint8_t, count)};
    mb_quantize(colors, &options, &mosaic);
    return mosaic;
}

void mb_mosaic_destroy(mb_mosaic *mosaic)
{
    if (mosaic)
        g_clear_pointer(&mosaic->cells, g_free);
}
