#include "video/caption.h"

#include <math.h>
#include <pango/pangocairo.h>

#define FONT "Noto Sans Bold"
#define PLATE_OPACITY 0.72
// Around the text, in letter sizes.
#define SIDE_PADDING 0.5
#define TOP_PADDING 0.22
#define CORNER_RADIUS 0.35

struct mb_caption {
    cairo_surface_t *plate;
    int left, top;
};

#if __has_feature(address_sanitizer)
// Fontconfig keeps offsets in place of pointers, so all that it holds looks lost.
const char *__lsan_default_suppressions(void), *__lsan_default_options(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif

mb_caption_area mb_safe_caption_area(int frame_width, int frame_height)
{
    // Of 1080x1920, the apps cover up to 288 at the top, 672 at the bottom and 192 at the right.
    bool tall = frame_height > 1.3 * frame_width;
    int side = (int)ceil(frame_width * (tall ? 192.0 / 1080 : 0.1));
    return (mb_caption_area){
        .left = side,
        .top = (int)ceil(frame_height * (tall ? 288.0 / 1920 : 0.66)),
        .width = MAX(frame_width - 2 * side, 0),
        .height = (int)(frame_height * (tall ? 0.17 : 0.24)),
        .letter_size = MIN(frame_width, frame_height) * (tall ? 0.07 : 0.06),
        .at_bottom = !tall,
    };
}

static PangoRectangle extents(PangoLayout *layout)
{
    PangoRectangle ink, logical;
    pango_layout_get_pixel_extents(layout, &ink, &logical);
    // Stacked accents reach beyond their line.
    int top = MIN(ink.y, logical.y), bottom = MAX(ink.y + ink.height, logical.y + logical.height);
    return (PangoRectangle){logical.x, top, logical.width, bottom - top};
}

static bool fits(PangoLayout *layout, double width, double height)
{
    pango_layout_set_width(layout, (int)(fmax(width, 1) * PANGO_SCALE));
    PangoRectangle box = extents(layout);
    return box.width <= width && box.height <= height;
}

// Returns the largest letter size that fits, with the lines made about equally long.
static double set_text(PangoLayout *layout, mb_caption_area area)
{
    PangoFontDescription *font = pango_font_description_from_string(FONT);
    double size = fmax(area.letter_size, 1), room = 0;
    for (int tries = 0;; tries++) {
        pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        // A long word is better small than broken, up to a point.
        pango_layout_set_wrap(layout, tries < 8 ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
        room = area.width - 2 * SIDE_PADDING * size - 1;
        if (fits(layout, room, area.height - 2 * TOP_PADDING * size - 1) || size < 1)
            break;
        size *= 0.92;
    }
    pango_font_description_free(font);
    int height = extents(layout).height;
    while (pango_layout_is_wrapped(layout) && room > size && fits(layout, room - size / 2, height))
        room -= size / 2;
    fits(layout, room, height);
    return size;
}

static void draw_plate(cairo_t *pen, double width, double height, double radius)
{
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(pen, corner == 0 || corner == 3 ? width - radius : radius,
                  corner < 2 ? height - radius : radius, radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_set_source_rgba(pen, 0.04, 0.03, 0.03, PLATE_OPACITY);
    cairo_fill(pen);
}

static mb_caption *draw(PangoLayout *layout, double size, mb_caption_area area)
{
    PangoRectangle box = extents(layout);
    int width = MIN((int)ceil(box.width + 2 * SIDE_PADDING * size), area.width);
    int height = MIN((int)ceil(box.height + 2 * TOP_PADDING * size), area.height);
    mb_caption *caption = g_new(mb_caption, 1);
    *caption = (mb_caption){cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height),
                            area.left + (area.width - width) / 2,
                            area.top + (area.at_bottom ? area.height - height : 0)};
    cairo_t *pen = cairo_create(caption->plate);
    draw_plate(pen, width, height, CORNER_RADIUS * size);
    cairo_set_source_rgb(pen, 1, 1, 1);
    cairo_move_to(pen, round((width - box.width) / 2.0) - box.x,
                  round((height - box.height) / 2.0) - box.y);
    pango_cairo_show_layout(pen, layout);
    cairo_destroy(pen);
    cairo_surface_flush(caption->plate);
    return caption;
}

mb_caption *mb_caption_create(const char *text, mb_caption_area area, mb_error *error)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    // Whatever this desktop prefers, a film has no coloured fringes.
    cairo_font_options_t *smoothing = cairo_font_options_create();
    cairo_font_options_set_antialias(smoothing, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(smoothing, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, smoothing);
    cairo_font_options_destroy(smoothing);

    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\\n", "\n", 0);
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_text(layout, lines->str, -1);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    double size = set_text(layout, area);
    if (pango_layout_get_unknown_glyphs_count(layout) == 0)
        return draw(layout, size, area);
    mb_set_error(error, MB_BAD_INPUT,
                 "no installed font has every character of '%s'; install one, such as from Noto",
                 text);
    return NULL;
}

void mb_caption_lay(const mb_caption *caption, float opacity, uint8_t *pixels, int frame_width)
{
    cairo_surface_t *plate = caption->plate;
    int width = cairo_image_surface_get_width(plate),
        height = cairo_image_surface_get_height(plate);
    for (int y = 0; y < height && width > 0; y++) {
        // Cairo's colours are already multiplied by their alpha.
        const uint32_t *from = (const uint32_t *)(cairo_image_surface_get_data(plate) +
                                                  y * cairo_image_surface_get_stride(plate));
        uint8_t *to = pixels + ((size_t)(caption->top + y) * frame_width + caption->left) * 3;
        for (int x = 0; x < width; x++) {
            float kept = 1 - opacity * (float)(from[x] >> 24) / 255;
            for (int shift = 16; shift >= 0; shift -= 8, to++)
                *to = (uint8_t)fminf(*to * kept + opacity * (from[x] >> shift & 255) + 0.5f, 255);
        }
    }
}

cairo_surface_t *mb_caption_plate(const mb_caption *caption, int *left, int *top)
{
    *left = caption->left;
    *top = caption->top;
    return caption->plate;
}

void mb_caption_destroy(mb_caption *caption)
{
    if (caption)
        cairo_surface_destroy(caption->plate);
    g_free(caption);
}
