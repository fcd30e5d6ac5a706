// The sky is far away, so it is laid out on the screen and slides slowly as the camera descends.
#include "base/random.h"
#include "derby/art/view.h"

// How far up and down the theme the top and bottom of the sky look.
#define SKY_SPREAD 0.07f

// Things stand in rows, one to a row, and each row has its own random numbers.
typedef struct {
    float unit;    // pixels
    float spacing; // units from row to row
    float scroll;  // units
    float width, height, time;
} sky_layer;

typedef void sky_painter(mb_display *, const sky_layer *, mb_xy at, mb_random *, mb_rgba);

static void star(mb_display *display, const sky_layer *layer, mb_xy at, mb_random *random,
                 mb_rgba color)
{
    float size = mb_random_between(random, 0, 1), phase = mb_random_between(random, 0, 7);
    float radius = layer->unit * (0.0013f + 0.0022f * size * size);
    color = mb_rgba_fade(color, 0.65f + 0.35f * (float)mb_sin(layer->time * (1 + size) + phase));
    mb_display_disc(display, at, radius, color);
    const mb_xy glint[] = {{0, -4}, {0.5f, -0.5f}, {4, 0},  {0.5f, 0.5f},
                           {0, 4},  {-0.5f, 0.5f}, {-4, 0}, {-0.5f, -0.5f}};
    if (size > 0.88f)
        mb_display_polygon(display, (mb_polygon){glint, MB_COUNT(glint)}, at, radius, color);
}

static void cloud(mb_display *display, const sky_layer *layer, mb_xy at, mb_random *random,
                  mb_rgba color)
{
    static const float puffs[][2] = {
        {-1, 0.26f}, {-0.5f, 0.42f}, {0.1f, 0.58f}, {0.66f, 0.38f}, {1.05f, 0.22f}}; // x and radius
    float size = layer->unit * mb_random_between(random, 0.08f, 0.16f);
    float flip = mb_random_below(random, 2) ? 1 : -1;
    at.x += layer->time * size * 0.03f * flip;
    for (int i = 0; i < MB_COUNT(puffs); i++)
        mb_display_disc(display, at + size * MB_XY(puffs[i][0] * flip, -puffs[i][1]),
                        size * puffs[i][1], color);
    mb_display_polygon(display, MB_RECTANGLE(-1, -0.3f, 1, 0), at, size, color);
}

static void scatter(mb_display *display, sky_layer layer, sky_painter *paint, mb_rgba color)
{
    int last = (int)((layer.scroll + layer.height / layer.unit + 0.25f) / layer.spacing);
    for (int row = (int)floorf(layer.scroll / layer.spacing) - 1; row <= last; row++) {
        mb_random random = {mb_mix((uint64_t)row)};
        float x = mb_random_between(&random, 0, layer.width);
        float y = (row + mb_random_between(&random, 0, 1)) * layer.spacing - layer.scroll;
        paint(display, &layer, MB_XY(x, y * layer.unit), &random, color);
    }
}

static void display_crescent(mb_display *display, mb_xy at, float radius, mb_rgba color)
{
    enum {
        STEPS = 20
    };
    mb_xy corners[2 * STEPS], tilt = mb_xy_at_angle(-0.5);
    for (int i = 0; i < 2 * STEPS; i++) {
        mb_xy rim = mb_xy_at_angle(MB_PI * i / STEPS + MB_PI / 2);
        corners[i] = tilt * (rim.x < 0 ? rim.x : -0.4f * rim.x) + mb_xy_right(tilt) * rim.y;
    }
    mb_display_polygon(display, (mb_polygon){corners, 2 * STEPS}, at, radius, color);
}

// The sun rises and sets over the race. The moon only rises.
static void display_lamp(mb_display *display, const mb_screen *screen, float unit, float depth)
{
    bool day = screen->theme == MB_THEME_DAY;
    float arc = day ? 2 * depth - 1 : depth - 1;
    mb_xy at =
        MB_XY(screen->width * (0.2f + 0.6f * depth), screen->height * (0.24f + 0.5f * arc * arc));
    if (!day) {
        display_crescent(display, at, unit * 0.055f, 0xfff0c2ff);
        return;
    }
    mb_display_disc(display, at, unit * 0.15f, 0xfffbe329);
    mb_display_disc(display, at, unit * 0.112f, 0xfffbe33d);
    mb_display_disc(display, at, unit * 0.08f, 0xfffbe3b3);
}

void mb_display_sky(mb_display *display, const mb_tower *tower, const mb_view *view, float time)
{
    const mb_screen *screen = &view->screen;
    if (screen->transparent)
        return;
    float y = mb_view_point(view, MB_XY(0, screen->height / 2)).y;
    float depth = mb_clamp(tower->first_depth + y / tower->length, 0, 1);
    mb_tones above = mb_theme_tones(screen->theme, depth - SKY_SPREAD);
    mb_tones below = mb_theme_tones(screen->theme, depth + SKY_SPREAD);
    mb_display_gradient(display, MB_RECTANGLE(0, 0, screen->width, screen->height), 0,
                        screen->height, above.sky, below.sky);
    float unit = sqrtf(screen->width * screen->height) * 0.75f;
    float travel = screen->calm ? 0 : depth * tower->length;
    sky_layer layer = {unit,          0.018f,         travel * 0.004f,
                       screen->width, screen->height, screen->calm ? 0 : time};
    if (screen->theme == MB_THEME_STARLIGHT)
        scatter(display, layer, star, mb_rgba_fade(MB_WHITE, 0.35f + 1.5f * depth));
    display_lamp(display, screen, unit, depth);
    layer.spacing = 0.36f;
    layer.scroll = travel * 0.018f;
    scatter(display, layer, cloud, above.cloud);
}
