// A group's glass chamber, and the vibrating funnel that leads from it to the feeder.
#include "machines/sorter/machine.h"
#include "machines/sorter/vane_feeder.h"

#define POST 0.007f // half the width of the brass frame

// The glass around the inlet leaves no gap that a marble could pass.
static void add_back_wall(mb_site site, float bottom)
{
    mb_bounds inside = site.at->chamber;
    mb_vec3 inlet = site.at->inlet;
    float back = inside.low.z - MB_PANE, sill = inlet.y - MB_BORE - 0.012f;
    const float half_gap = 0.075f;
    mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(inside.low.x, bottom, back),
               MB_VEC3(inside.high.x, sill, inside.low.z));
    mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(inside.low.x, sill, back),
               MB_VEC3(inlet.x - half_gap, inside.high.y, inside.low.z));
    mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(inlet.x + half_gap, sill, back),
               MB_VEC3(inside.high.x, inside.high.y, inside.low.z));
}

static void add_chamber(mb_site site)
{
    mb_vec3 low = site.at->chamber.low, high = site.at->chamber.high;
    low.y = site.at->rotor.y;
    mb_assembly *assembly = site.assembly;
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, low, MB_VEC3(low.x - MB_PANE, high.y, high.z));
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, high, MB_VEC3(high.x + MB_PANE, low.y, low.z));
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME,
               MB_VEC3(low.x, site.at->chamber.low.y - 0.02f, high.z), high + MB_Z * MB_PANE);
    add_back_wall(site, low.y + 0.15f);
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(low.x, high.y, low.z),
               high + MB_Y * MB_PANE);

    float front = high.z + MB_PANE;
    for (int side = 0; side < 2; side++) {
        float x = side ? high.x : low.x;
        mb_add_box(assembly, MB_BRASS, MB_WORLD_FRAME, MB_VEC3(x - POST, low.y, front),
                   MB_VEC3(x + POST, high.y, front + POST))
            ->trim = true;
    }
}

static void add_funnel(mb_site site)
{
    mb_motion shaking = mb_fit_vibrator(site);
    const mb_group_layout *at = site.at;
    float half_width = site.layout->chamber_width / 2, half_pocket = site.layout->pocket_length / 2;
    // The panels end outside the housing at every point of their stroke, so they crush nothing.
    float lip_radius = MB_HOUSING_BORE + MB_PANE + MB_VIBRATION;
    mb_vec3 top = MB_VEC3(at->rotor.x, at->chamber.low.y, at->rotor.z);
    mb_add_panel(site.assembly, MB_GLASS,
                 at->rotor + mb_rotor_direction(MB_CLOSING_LIP) * lip_radius,
                 top + MB_Z * MB_HOPPER_HALF_DEPTH, MB_Y, half_width, MB_PANE)
        ->motion = shaking;
    mb_add_panel(site.assembly, MB_GLASS,
                 at->rotor + mb_rotor_direction(MB_OPENING_LIP) * lip_radius,
                 top - MB_Z * MB_HOPPER_HALF_DEPTH - MB_Y * 0.15f, MB_Y, half_width, MB_PANE)
        ->motion = shaking;

    for (int side = -1; half_width > half_pocket && side <= 1; side += 2) {
        mb_vec3 out = MB_X * (float)side;
        mb_vec3 foot = at->rotor + out * half_pocket + MB_Y * MB_ROTOR_RADIUS;
        mb_add_panel(site.assembly, MB_GLASS, foot, top + out * half_width, MB_Y,
                     MB_HOPPER_HALF_DEPTH, MB_PANE)
            ->motion = shaking;
        mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, foot - MB_Z * MB_HOPPER_HALF_DEPTH,
                   foot + out * MB_PANE - MB_Y * MB_ROTOR_RADIUS + MB_Z * MB_HOPPER_HALF_DEPTH);
    }
}

void mb_build_hopper(mb_site site)
{
    add_chamber(site);
    add_funnel(site);
}
