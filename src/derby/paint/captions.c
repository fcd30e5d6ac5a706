// What is laid over the race in a video. Sizes are pixels of a 1080 by 1920 frame.

#include "derby/paint/broadcast.h"

#define STANDINGS_BOTTOM 296.f
#define FAINT 0.55f // the opacity of lesser texts

static const mb_rgba medals[] = {0xffc933ff, 0xcfd6e4ff, 0xeaa46cff};

// Where x is 0 in the middle of the frame.
typedef struct {
    mb_broadcast *broadcast;
    mb_display *display;
    mb_tones tones;
    mb_xy origin; // pixels
    float opacity;
} pen;

typedef enum {
    LEFT,
    CENTRE,
    RIGHT,
} alignment;

float mb_standings_height(float unit)
{
    return STANDINGS_BOTTOM * unit;
}

static mb_xy pixel(const pen *with, float x, float y)
{
    return with->origin + MB_XY(x, y) * with->broadcast->unit;
}

static void box(const pen *with, mb_box place, float radius, mb_rgba color)
{
    mb_display_box(
        with->display,
        (mb_box){pixel(with, place.low.x, place.low.y), pixel(with, place.high.x, place.high.y)},
        radius * with->broadcast->unit, mb_rgba_fade(color, with->opacity));
}

static void card(const pen *with, mb_box place)
{
    box(with, (mb_box){place.low + MB_XY(0, 8), place.high + MB_XY(0, 8)}, 36, with->tones.shadow);
    box(with, place, 36, with->tones.card);
}

static void marble(const pen *with, int number, mb_xy at, float radius, float roll)
{
    mb_display_marble(with->display, with->broadcast->show->runners[number].look,
                      pixel(with, at.x, at.y), radius * with->broadcast->unit, roll, with->opacity);
}

typedef struct {
    float em, width;
    alignment align;
    mb_rgba color;
} style;

G_GNUC_PRINTF(4, 5) static void text(const pen *with, mb_xy at, style look, const char *format, ...)
{
    mb_broadcast *broadcast = with->broadcast;
    va_list arguments;
    va_start(arguments, format);
    char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(broadcast->texts, words);
    if (look.align != LEFT)
        at.x -= mb_min(mb_painter_text_width(broadcast->painter, words) * look.em, look.width) *
                look.align / 2;
    mb_xy start = pixel(with, at.x, at.y);
    mb_display_add(with->display,
                   (mb_draw){MB_DRAW_TEXT, mb_rgba_fade(look.color, with->opacity),
                             .first = (int)broadcast->texts->len - 1, .x = start.x, start.y,
                             look.width * broadcast->unit, look.em * broadcast->unit});
}

// A place that is settled has a disc behind its number.
static void place_number(const pen *with, mb_xy at, float em, int place, bool settled)
{
    bool medal = settled && place < MB_COUNT(medals);
    if (settled)
        box(with, (mb_box){at - em * 0.75f, at + em * 0.75f}, em,
            medal ? medals[place] : mb_rgba_fade(with->tones.ink, 0.14f));
    mb_rgba ink = medal ? MB_DARK_INK : mb_rgba_fade(with->tones.ink, settled ? 1 : FAINT);
    text(with, at, (style){em, 2 * em, CENTRE, ink}, "%d", place + 1);
}

static void standings(pen with)
{
    const mb_broadcast *broadcast = with.broadcast;
    mb_show *show = broadcast->show;
    mb_rgba ink = with.tones.ink, faint = mb_rgba_fade(ink, FAINT);
    card(&with, (mb_box){{-516, 24}, {516, STANDINGS_BOTTOM - 8}});
    text(&with, MB_XY(-484, 66), (style){30, 560, LEFT, faint}, "%s", broadcast->options.title);
    text(&with, MB_XY(484, 66), (style){30, 400, RIGHT, faint}, "%d marbles  ·  %.1f s",
         show->count, show->time);
    if (with.opacity == 1)
        mb_show_minimap(show, (mb_box){pixel(&with, -486, 252), pixel(&with, 486, 276)});
    for (int place = 0; place < broadcast->standings.count; place++) {
        mb_standing row =
            mb_standings_row(&broadcast->standings, place, mb_broadcast_seconds(broadcast));
        int column = place / 3;
        mb_xy at = MB_XY(-468 + 490 * column, 122 + 49 * (place % 3));
        place_number(&with, at, 27, place, row.finished);
        pen fading = with;
        fading.opacity *= row.opacity;
        marble(&fading, row.person, at + MB_XY(50, 0), 19, 0);
        text(&fading, at + MB_XY(82, 0), (style){33, 370, LEFT, ink}, "%s",
             broadcast->options.names[row.person]);
    }
}

static void countdown(pen with, double seconds)
{
    double beats = seconds / MB_COUNTDOWN * 3;
    float radius = 130 + 26 * mb_max(1 - 5 * (float)(beats - floor(beats)), 0);
    with.opacity = mb_clamp((3.6f - (float)beats) * 4, 0, 1);
    with.origin.y = with.broadcast->screen.height * 0.8f;
    box(&with, (mb_box){-radius, radius}, radius, with.tones.card);
    style look = {beats < 3 ? 160 : 110, 400, CENTRE, with.tones.ink};
    text(&with, 0, look, "%s", beats < 3 ? (const char *[]){"3", "2", "1"}[(int)beats] : "GO");
}

static void banner(pen with)
{
    const mb_broadcast *broadcast = with.broadcast;
    int winner = broadcast->results[0].marble;
    float half = (mb_min(broadcast->show->runners[winner].name_width * 68, 700) + 190) / 2;
    half = mb_max(half, 190);
    with.origin.y += (STANDINGS_BOTTOM + 70 + 40 * with.opacity) * broadcast->unit;
    box(&with, (mb_box){{-half - 7, -85}, {half + 7, 85}}, 85, medals[0]);
    box(&with, (mb_box){{-half, -78}, {half, 78}}, 78, with.tones.card);
    marble(&with, winner, MB_XY(78 - half, 0), 52, 1.8f * mb_broadcast_seconds(broadcast));
    text(&with, MB_XY(150 - half, -42), (style){26, 200, LEFT, mb_rgba_fade(with.tones.ink, FAINT)},
         "WINNER");
    text(&with, MB_XY(150 - half, 14), (style){68, 702, LEFT, with.tones.ink}, "%s",
         broadcast->options.names[winner]);
}

static void rays(const pen *with, mb_xy at, float turn)
{
    for (int i = 0; i < 12; i++) {
        mb_xy from = mb_xy_at_angle(turn + i * MB_PI / 6),
              to = mb_xy_at_angle(turn + (i + 0.5) * MB_PI / 6);
        mb_display_polygon(with->display, (mb_polygon){(mb_xy[]){0, from, to}, 3},
                           pixel(with, at.x, at.y), 165 * with->broadcast->unit,
                           mb_rgba_fade(medals[0], 0.8f * with->opacity));
    }
}

static void result(pen with)
{
    const mb_broadcast *broadcast = with.broadcast;
    const mb_race_video_options *options = &broadcast->options;
    const mb_finisher *results = broadcast->results;
    mb_rgba ink = with.tones.ink, faint = mb_rgba_fade(ink, FAINT);
    int unlisted = options->winners - broadcast->result_count;
    float height = 680 + 76 * (broadcast->result_count - (unlisted <= 0));
    mb_display_polygon(with.display, MB_RECTANGLE(0, 0, options->width, options->height), 0, 1,
                       mb_rgba_fade(0x2c1c7a9e, with.opacity));
    with.origin.y = (options->height - (height - 80 * (1 - with.opacity)) * broadcast->unit) / 2;
    card(&with, (mb_box){{-450, 0}, {450, height}});
    text(&with, MB_XY(0, 62), (style){34, 820, CENTRE, faint}, "%s", options->title);
    rays(&with, MB_XY(0, 268), -0.25f * mb_broadcast_seconds(broadcast));
    marble(&with, results[0].marble, MB_XY(0, 268), 104, 1.2f * mb_broadcast_seconds(broadcast));
    float em =
        mb_clamp(810 / mb_max(broadcast->show->runners[results[0].marble].name_width, 1), 44, 84);
    text(&with, MB_XY(0, 486), (style){em, 830, CENTRE, ink}, "%s",
         options->names[results[0].marble]);
    text(&with, MB_XY(0, 560), (style){34, 820, CENTRE, faint}, "wins in %.2f s", results[0].time);
    for (int place = 1; place < broadcast->result_count; place++) {
        float y = 566 + 76 * place;
        if (place < options->winners)
            box(&with, (mb_box){{-420, y - 35}, {420, y + 35}}, 35, mb_rgba_fade(medals[0], 0.22f));
        place_number(&with, MB_XY(-380, y), 32, place, true);
        marble(&with, results[place].marble, MB_XY(-310, y), 26, 0);
        text(&with, MB_XY(-266, y), (style){42, 490, LEFT, ink}, "%s",
             options->names[results[place].marble]);
        text(&with, MB_XY(400, y), (style){32, 170, RIGHT, faint}, "+%.2f s",
             results[place].time - results[0].time);
    }
    if (unlisted > 0)
        text(&with, MB_XY(0, height - 106), (style){34, 820, CENTRE, ink}, "and %d more %s",
             unlisted, unlisted > 1 ? "winners" : "winner");
    text(&with, MB_XY(0, height - 42), (style){23, 840, CENTRE, faint}, "%s", broadcast->footnote);
}

// From 0 to 1 in the third of a second after a frame; 0 if that has not come.
static float entrance(const mb_broadcast *broadcast, int frame)
{
    float left = 1 - mb_min((broadcast->frame - frame) * 3.f / broadcast->options.fps, 1);
    return frame ? 1 - left * left : 0;
}

void mb_display_captions(mb_broadcast *broadcast)
{
    mb_show *show = broadcast->show;
    float ending = entrance(broadcast, broadcast->result_frame);
    double seconds = mb_broadcast_seconds(broadcast);
    pen with = {broadcast, &show->display, mb_tower_tones(&show->tower, &show->view, 0),
                MB_XY(broadcast->screen.width / 2, 0), 1 - ending};
    if (with.opacity > 0)
        standings(with);
    if (seconds < MB_COUNTDOWN * 1.2)
        countdown(with, seconds);
    with.opacity *= entrance(broadcast, broadcast->won_frame);
    if (with.opacity > 0)
        banner(with);
    with.opacity = ending;
    if (with.opacity > 0)
        result(with);
}
