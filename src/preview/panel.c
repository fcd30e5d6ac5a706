#include "preview/panel.h"

#include <pango/pangocairo.h>

#define KEYS                                                                                       \
    "<b>Space</b> play   <b>Arrows</b> step   <b>T</b> path tracer   <b>K</b> print camera key   " \
    "<b>Q</b> quit\n"                                                                              \
    "<b>Drag</b> orbit   <b>Right-drag</b> pan   <b>Wheel</b> zoom   <b>Esc</b> film's camera"

enum {
    // As 0xRRGGBB.
    PLATE = 0x1c1c20,
    TRACK = 0x45454d,
    FAINT = 0x9a9aa4,
    BRIGHT = 0xf2f2f2,
    ACCENT = 0xf0b040,
    ALARM = 0x8c1d18,
    // In pixels.
    PADDING = 8,
    STATUS_TOP = MB_TIMELINE_HEIGHT - 1,
    KEYS_TOP = STATUS_TOP + 24,
};

static void set_color(cairo_t *pen, int color)
{
    cairo_set_source_rgb(pen, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                         (color & 255) / 255.0);
}

static void fill(cairo_t *pen, int color, double x, double y, double width, double height)
{
    set_color(pen, color);
    cairo_rectangle(pen, x, y, width, height);
    cairo_fill(pen);
}

static PangoLayout *lay_out(cairo_t *pen, mb_size window, int letter_pixels, const char *markup)
{
    PangoLayout *layout = pango_cairo_create_layout(pen);
    PangoFontDescription *font = pango_font_description_from_string("Noto Sans");
    pango_font_description_set_absolute_size(font, letter_pixels * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, (window.width - 2 * MB_TIMELINE_MARGIN) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_markup(layout, markup, -1);
    return layout;
}

static void show(cairo_t *pen, PangoLayout *layout, int color, int top)
{
    set_color(pen, color);
    cairo_move_to(pen, MB_TIMELINE_MARGIN, top);
    pango_cairo_show_layout(pen, layout);
    cairo_new_path(pen);
}

static double pixels_a_second(mb_size window, const mb_player *player)
{
    return (double)(window.width - 2 * MB_TIMELINE_MARGIN) * mb_player_fps(player) /
           MAX(mb_player_last_frame(player), 1);
}

double mb_panel_time_at(mb_size window, const mb_player *player, int x)
{
    return (x - MB_TIMELINE_MARGIN) / pixels_a_second(window, player);
}

// With a tick for each of the camera's keys.
static void draw_timeline(cairo_t *pen, mb_size window, const mb_player *player, double middle)
{
    const mb_production *production = player->take->production;
    double scale = pixels_a_second(window, player), length = window.width - 2 * MB_TIMELINE_MARGIN;
    double played = mb_frame_time(production, mb_player_frame(player)) * scale;
    for (int i = 0; i < production->camera.count; i++) {
        double x = round(production->camera.times[i] * scale);
        if (x >= 0 && x <= length)
            fill(pen, FAINT, MB_TIMELINE_MARGIN + x, middle - 6, 1, 12);
    }
    fill(pen, TRACK, MB_TIMELINE_MARGIN, middle - 2, length, 4);
    fill(pen, ACCENT, MB_TIMELINE_MARGIN, middle - 2, played, 4);
    cairo_arc(pen, MB_TIMELINE_MARGIN + played, middle, 7, 0, 2 * G_PI);
    cairo_fill(pen);
}

static void add_time(GString *text, int frame, int fps)
{
    g_string_append_printf(text, "%d:%02d.%02d", frame / fps / 60, frame / fps % 60,
                           frame % fps * 100 / fps);
}

static void draw_status(cairo_t *pen, mb_size window, const mb_player *player,
                        const mb_live_view *shown, bool awaits_sound, int top)
{
    g_autoptr(GString) text = g_string_new(NULL);
    add_time(text, mb_player_frame(player), mb_player_fps(player));
    g_string_append(text, " / ");
    add_time(text, mb_player_last_frame(player), mb_player_fps(player));
    g_autoptr(PangoLayout) place = lay_out(pen, window, 13, text->str);
    show(pen, place, BRIGHT, top);

    g_string_printf(text, "%s%s%s", awaits_sound ? "sound soon · " : "",
                    player->orbiting ? "own camera · " : "", player->traced ? "traced" : "draft");
    if (player->traced && shown && shown->traced)
        g_string_append_printf(text, " %d spp", (shown->round + 1) * MB_SAMPLES_A_ROUND);
    if (shown)
        g_string_append_printf(text, " · %dx%d", shown->size.width, shown->size.height);
    g_autoptr(PangoLayout) state = lay_out(pen, window, 13, text->str);
    pango_layout_set_alignment(state, PANGO_ALIGN_RIGHT);
    show(pen, state, BRIGHT, top);
}

static void draw_problem(cairo_t *pen, mb_size window, const char *problem)
{
    g_autofree char *valid = g_utf8_make_valid(problem, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    g_autoptr(PangoLayout) layout = lay_out(pen, window, 13, markup);
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    fill(pen, ALARM, 0, 0, window.width, height + 2 * PADDING);
    show(pen, layout, BRIGHT, PADDING);
}

void mb_panel_draw(cairo_t *pen, mb_size window, const mb_player *player, const mb_live_view *shown,
                   bool awaits_sound)
{
    int top = window.height - MB_PANEL_HEIGHT;
    if (player->problem)
        draw_problem(pen, window, player->problem);
    fill(pen, PLATE, 0, top, window.width, MB_PANEL_HEIGHT);
    draw_timeline(pen, window, player, top + MB_TIMELINE_HEIGHT / 2.0);
    draw_status(pen, window, player, shown, awaits_sound, top + STATUS_TOP);
    g_autofree char *note = player->note ? g_markup_escape_text(player->note, -1) : NULL;
    g_autoptr(PangoLayout) foot = lay_out(pen, window, 12, note ? note : KEYS);
    show(pen, foot, note ? ACCENT : FAINT, top + KEYS_TOP);
}
