#include "derby/paint/painter.h"

#include <pango/pangocairo.h>

#include "derby/art/sprite.h"

enum {
    MEASURING_EM = 64,  // pixels
    MAX_TEXTS = 400,    // kept at once; a clock makes a new one at every tick
    MAX_SPRITES = 4000, // likewise
    MAX_CHARACTERS = 200,
};
// A line's image is this many ems high, which cuts off towers of accents.
#define LINE_HEIGHT 1.6

struct mb_painter {
    PangoFontMap *fonts;
    PangoLayout *layout;
    GHashTable *sprites, *texts; // to Cairo surfaces
};

mb_painter *mb_painter_create(void)
{
    mb_painter *painter = g_new(mb_painter, 1);
    painter->fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(painter->fonts);
    // Without hinting, a text's width is in proportion to its size.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    painter->layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_single_paragraph_mode(painter->layout, TRUE);
    pango_layout_set_ellipsize(painter->layout, PANGO_ELLIPSIZE_END);
    painter->sprites =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
    painter->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)cairo_surface_destroy);
    return painter;
}

void mb_painter_destroy(mb_painter *painter)
{
    if (!painter)
        return;
    g_hash_table_unref(painter->sprites);
    g_hash_table_unref(painter->texts);
    g_object_unref(painter->layout);
    g_object_unref(painter->fonts);
    g_free(painter);
}

// Returns where the text lies in the layout, in pixels. A negative width is no limit.
static PangoRectangle set_text(mb_painter *painter, const char *text, float em, float width)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Noto Sans Bold");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    *g_utf8_offset_to_pointer(valid, MIN(g_utf8_strlen(valid, -1), MAX_CHARACTERS)) = 0;
    pango_font_description_set_absolute_size(font, em * PANGO_SCALE);
    pango_layout_set_font_description(painter->layout, font);
    pango_layout_set_width(painter->layout, width < 0 ? -1 : pango_units_from_double(width));
    pango_layout_set_text(painter->layout, valid, -1);
    PangoRectangle extent;
    pango_layout_get_pixel_extents(painter->layout, NULL, &extent);
    return extent;
}

float mb_painter_text_width(mb_painter *painter, const char *text)
{
    return (float)set_text(painter, text, MEASURING_EM, -1).width / MEASURING_EM;
}

static double channel(mb_rgba color, int index)
{
    return (color >> (24 - 8 * index) & 255) / 255.0;
}

#define CHANNELS(color) channel(color, 0), channel(color, 1), channel(color, 2), channel(color, 3)

static cairo_surface_t *text_image(mb_painter *painter, const mb_draw *draw, const char *text)
{
    mb_rgba ink = draw->color | 255;
    g_autofree char *key = g_strdup_printf("%a %a %x %s", draw->height, draw->width, ink, text);
    cairo_surface_t *image = g_hash_table_lookup(painter->texts, key);
    if (image)
        return image;
    if (g_hash_table_size(painter->texts) == MAX_TEXTS)
        g_hash_table_remove_all(painter->texts);
    PangoRectangle extent = set_text(painter, text, draw->height, draw->width);
    int height = (int)ceil(draw->height * LINE_HEIGHT);
    image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, extent.width + height / 4, height);
    g_autoptr(cairo_t) cairo = cairo_create(image);
    // Every script shares one baseline, set so that capitals are centred.
    double baseline = pango_units_to_double(pango_layout_get_baseline(painter->layout));
    cairo_move_to(cairo, -extent.x, height / 2.0 + 0.36 * draw->height - baseline);
    cairo_set_source_rgba(cairo, CHANNELS(ink));
    pango_cairo_show_layout(cairo, painter->layout);
    g_hash_table_insert(painter->texts, g_steal_pointer(&key), image);
    return image;
}

static cairo_surface_t *sprite_image(mb_painter *painter, int32_t sprite)
{
    cairo_surface_t *image = g_hash_table_lookup(painter->sprites, GINT_TO_POINTER(sprite));
    if (image)
        return image;
    if (g_hash_table_size(painter->sprites) == MAX_SPRITES)
        g_hash_table_remove_all(painter->sprites);
    int size = mb_sprite_size(sprite);
    image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    uint8_t *bytes = cairo_image_surface_get_data(image);
    if (bytes)
        mb_sprite_shade(sprite, bytes);
    for (uint8_t *pixel = bytes; bytes && pixel < bytes + 4 * size * size; pixel += 4) {
        uint32_t premultiplied = pixel[3];
        for (int i = 0; i < 3; i++)
            premultiplied = premultiplied << 8 | (pixel[i] * pixel[3] + 127U) / 255;
        memcpy(pixel, &premultiplied, 4);
    }
    cairo_surface_mark_dirty(image);
    g_hash_table_insert(painter->sprites, GINT_TO_POINTER(sprite), image);
    return image;
}

static void paint_fill(cairo_t *cairo, const mb_draw *draw, const mb_xy *points)
{
    for (const mb_xy *point = points; point < points + draw->count; point++) {
        if (isnan(point->x))
            cairo_new_sub_path(cairo);
        else
            cairo_line_to(cairo, point->x, point->y);
    }
    if (draw->fade != draw->color) {
        cairo_pattern_t *shades =
            cairo_pattern_create_linear(0, draw->y, 0, draw->y + draw->height);
        cairo_pattern_add_color_stop_rgba(shades, 0, CHANNELS(draw->color));
        cairo_pattern_add_color_stop_rgba(shades, 1, CHANNELS(draw->fade));
        cairo_set_source(cairo, shades);
        cairo_pattern_destroy(shades);
    }
    cairo_fill(cairo);
}

static void paint_box(cairo_t *cairo, const mb_draw *draw)
{
    double radius = draw->amount;
    double xs[] = {draw->x + radius, draw->x + draw->width - radius};
    double ys[] = {draw->y + radius, draw->y + draw->height - radius};
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, xs[corner == 0 || corner == 3], ys[corner < 2], radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_fill(cairo);
}

static void paint_sprite(cairo_t *cairo, const mb_draw *draw, cairo_surface_t *image)
{
    int size = mb_sprite_size(draw->first);
    cairo_save(cairo);
    cairo_translate(cairo, draw->x, draw->y);
    cairo_rotate(cairo, draw->amount);
    cairo_scale(cairo, draw->width / size, draw->height / size);
    cairo_set_source_surface(cairo, image, size / -2.0, size / -2.0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
    cairo_paint_with_alpha(cairo, channel(draw->color, 3));
    cairo_restore(cairo);
}

static void paint_text(cairo_t *cairo, const mb_draw *draw, cairo_surface_t *image)
{
    cairo_set_source_surface(cairo, image, rintf(draw->x),
                             rint(draw->y - cairo_image_surface_get_height(image) / 2.0));
    cairo_paint_with_alpha(cairo, channel(draw->color, 3));
}

bool mb_painter_paint(mb_painter *painter, cairo_t *cairo, const mb_display *display,
                      const char *const *texts, mb_error *error)
{
    if (display->incomplete)
        return mb_out_of_memory(error);
    for (int i = 0; i < display->draws.count; i++) {
        const mb_draw *draw = &display->draws.items[i];
        cairo_set_source_rgba(cairo, CHANNELS(draw->color));
        if (draw->kind == MB_DRAW_FILL)
            paint_fill(cairo, draw, display->points.items + draw->first);
        else if (draw->kind == MB_DRAW_BOX)
            paint_box(cairo, draw);
        else if (draw->kind == MB_DRAW_SPRITE)
            paint_sprite(cairo, draw, sprite_image(painter, draw->first));
        else
            paint_text(cairo, draw, text_image(painter, draw, texts[draw->first]));
    }
    cairo_surface_flush(cairo_get_target(cairo));
    return cairo_status(cairo) == CAIRO_STATUS_SUCCESS ||
           mb_fail(error, MB_FAILED, "cannot paint: %s",
                   cairo_status_to_string(cairo_status(cairo)));
}
