#include "derby/art/display.h"

#include <stdlib.h>

void mb_display_clear(mb_display *display)
{
    display->draws.count = display->points.count = 0;
    display->incomplete = false;
}

void mb_display_free(mb_display *display)
{
    free(display->draws.items);
    free(display->points.items);
}

void mb_display_add(mb_display *display, mb_draw draw)
{
    display->incomplete |= !mb_push(&display->draws, draw);
}

// Adds a polygon to the last draw.
static void extend_path(mb_display *display, mb_polygon polygon, mb_xy origin, float scale)
{
    display->incomplete |= !mb_reserve(&display->points, display->points.count + polygon.count + 1);
    if (display->incomplete)
        return;
    for (int i = 0; i < polygon.count; i++)
        display->points.items[display->points.count++] = origin + polygon.corners[i] * scale;
    display->points.items[display->points.count++] = MB_XY(NAN, NAN);
    display->draws.items[display->draws.count - 1].count += polygon.count + 1;
}

void mb_display_polygon(mb_display *display, mb_polygon polygon, mb_xy origin, float scale,
                        mb_rgba color)
{
    mb_draw last = display->draws.count ? display->draws.items[display->draws.count - 1]
                                        : (mb_draw){.kind = MB_DRAW_BOX};
    if (last.kind != MB_DRAW_FILL || last.color != color || last.fade != color)
        mb_display_add(display,
                       (mb_draw){MB_DRAW_FILL, color, color, .first = display->points.count});
    extend_path(display, polygon, origin, scale);
}

void mb_display_disc(mb_display *display, mb_xy centre, float radius, mb_rgba color)
{
    enum {
        MAX_SIDES = 64
    };
    // Enough to stay within a third of a pixel of the circle.
    int sides = (int)mb_min(6 + 4 * sqrtf(radius), MAX_SIDES);
    mb_xy corners[MAX_SIDES] = {{1, 0}}, turn = mb_xy_at_angle(2 * MB_PI / sides);
    for (int i = 1; i < sides; i++)
        corners[i] = corners[i - 1] * turn.x + mb_xy_right(corners[i - 1]) * turn.y;
    mb_display_polygon(display, (mb_polygon){corners, sides}, centre, radius, color);
}

void mb_display_gradient(mb_display *display, mb_polygon polygon, float from, float to, mb_rgba top,
                         mb_rgba bottom)
{
    mb_display_add(display, (mb_draw){MB_DRAW_FILL, top, bottom, display->points.count, .y = from,
                                      .height = to - from});
    extend_path(display, polygon, 0, 1);
}

void mb_display_box(mb_display *display, mb_box box, float radius, mb_rgba color)
{
    mb_xy size = box.high - box.low;
    mb_display_add(display, (mb_draw){MB_DRAW_BOX, color, .x = box.low.x, box.low.y, size.x, size.y,
                                      mb_min(radius, mb_min(size.x, size.y) / 2)});
}

mb_rgba mb_rgba_mix(mb_rgba from, mb_rgba to, float share)
{
    mb_rgba mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float a = from >> shift & 255, b = to >> shift & 255;
        mixed |= (mb_rgba)rintf(a + (b - a) * mb_clamp(share, 0, 1)) << shift;
    }
    return mixed;
}

mb_rgba mb_rgba_fade(mb_rgba color, float opacity)
{
    return mb_rgba_mix(color & ~255U, color, opacity);
}
