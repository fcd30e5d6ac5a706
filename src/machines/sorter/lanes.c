// The lanes in which the picture forms, and the LED over each that shows what it wants next.
#include "machines/sorter/machine.h"

#define HALF_DEPTH (MB_LANE_WIDTH / 2)
#define BOARD 0.03f
#define LED_HALF_SIZE 0.036f
#define FASCIA_HEIGHT 0.11f

static void add_leds(const mb_layout *layout, mb_assembly *assembly, float half_width)
{
    // As flush as the chutes allow, which lean under a rail, so that it does not shade the top row.
    float back = layout->wheels ? HALF_DEPTH + MB_PANE : 0.095f;
    float bottom = layout->lanes_top + 0.03f, front = back + 0.012f;
    mb_add_box(assembly, MB_WALNUT, MB_WORLD_FRAME, MB_VEC3(-half_width, bottom, back),
               MB_VEC3(half_width, bottom + FASCIA_HEIGHT, front))
        ->trim = true;
    for (int lane = 0; lane < layout->lanes; lane++) {
        mb_vec3 center = MB_VEC3(mb_lane_x(layout, lane), bottom + FASCIA_HEIGHT / 2, front);
        mb_vec3 half = MB_VEC3(LED_HALF_SIZE, LED_HALF_SIZE, 0.004f);
        mb_part *led = mb_add_box(assembly, MB_LED, MB_WORLD_FRAME, center - half, center + half);
        led->led = lane;
        led->trim = true;
    }
}

void mb_build_lanes(const mb_layout *layout, mb_assembly *assembly)
{
    float half_width = mb_picture_half_width(layout), top = layout->lanes_top;
    for (int fin = 0; fin <= layout->lanes; fin++) {
        float left = mb_lane_x(layout, fin) - HALF_DEPTH - MB_FIN;
        // A fin stops short of the glass, so it hides and shades less of the marbles.
        mb_add_box(assembly, MB_STEEL, MB_WORLD_FRAME, MB_VEC3(left, 0, -HALF_DEPTH),
                   MB_VEC3(left + MB_FIN, top, 0.012f));
    }
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(-half_width, 0, HALF_DEPTH),
               MB_VEC3(half_width, top, HALF_DEPTH + MB_PANE));
    mb_add_box(assembly, MB_WALNUT, MB_WORLD_FRAME, MB_VEC3(-half_width, 0, -HALF_DEPTH - BOARD),
               MB_VEC3(half_width, top, -HALF_DEPTH));
    mb_add_box(assembly, MB_WALNUT, MB_WORLD_FRAME,
               MB_VEC3(-half_width, -MB_DIAMETER, -HALF_DEPTH - BOARD),
               MB_VEC3(half_width, 0, HALF_DEPTH + MB_PANE));
    add_leds(layout, assembly, half_width);
    mb_add_landmark(assembly, "picture", MB_VEC3(-half_width, 0, -HALF_DEPTH),
                    MB_VEC3(half_width, (float)layout->rows * MB_ROW_HEIGHT, HALF_DEPTH));
}
