// The rail over a group's lanes. Each lane has a gate, and a pin that stops a marble over it.
#include "machines/sorter/machine.h"

#define WALL_HEIGHT 0.125f
#define PIN_RADIUS 0.007f
#define PIN_OFFSET (MB_RADIUS + PIN_RADIUS + 0.001f)
#define PIN_TIP 0.112f // above the floor, when raised
#define PIN_STROKE 0.095f
#define BEAM_OFFSET 0.07f  // downstream of a hole: only a marble that has passed the pin reaches it
#define BEAM_HEIGHT 0.085f // a marble that rebounds from its pin has already sunk below this

// A sill joins this hole to the next, or to the reject pipe.
static void add_sill(mb_site site, int lane, mb_vec3 hole)
{
    const mb_layout *layout = site.layout;
    mb_pose floor = mb_frame(hole, MB_Z, layout->station);
    float crossing = layout->station.z / 2;
    float length = lane + 1 < site.at->lanes ? MB_FIN : 0.02f;
    mb_add_box(site.assembly, MB_BRASS, floor, MB_VEC3(MB_HALF_HOLE, -MB_FLOOR, crossing - 0.03f),
               MB_VEC3(MB_HALF_HOLE + length, 0, crossing + 0.03f));
}

static void add_pin(mb_site site, int lane)
{
    mb_vec3 foot = mb_rail_point(site.layout, site.at, lane, PIN_OFFSET);
    mb_vec3 tip = foot + MB_Y * PIN_TIP;
    mb_add_rod(site.assembly, MB_BRASS, tip, tip + MB_Y * (PIN_STROKE + 0.05f), PIN_RADIUS)
        ->motion =
        mb_fit_motor(site, MB_MOTOR_PIN(lane),
                     (mb_drive){PIN_STROKE, .stall_force = MB_USUAL_STALL_FORCE}, MB_SLIDE, -MB_Y);
    mb_vec3 coil = foot + MB_Y * (WALL_HEIGHT + MB_FLOOR);
    mb_add_rod(site.assembly, MB_COPPER, coil, coil + MB_Y * 0.065f, 0.02f)->trim = true;
}

static void add_walls(mb_site site)
{
    const mb_layout *layout = site.layout;
    mb_vec3 start = mb_rail_point(layout, site.at, 0, -MB_HALF_HOLE / layout->heading.x);
    mb_vec3 end = mb_rail_point(layout, site.at, site.at->lanes - 1, MB_RAIL_OVERRUN);
    mb_pose frame = mb_frame(start, mb_rail_across(layout), layout->station);
    float length = mb_length(end - start);
    for (int side = -1; side <= 1; side += 2)
        mb_add_box(site.assembly, MB_GLASS, frame, MB_VEC3(0, 0.001f, (float)side * MB_HALF_HOLE),
                   MB_VEC3(length, WALL_HEIGHT, (float)side * (MB_HALF_HOLE + MB_PANE)));
    mb_add_box(site.assembly, MB_BRASS, frame, MB_VEC3(0, WALL_HEIGHT, -MB_HALF_HOLE - MB_PANE),
               MB_VEC3(length + 0.012f, WALL_HEIGHT + MB_FLOOR, MB_HALF_HOLE + MB_PANE));
}

void mb_build_rail(mb_site site)
{
    add_walls(site);
    for (int lane = 0; lane < site.at->lanes; lane++) {
        mb_vec3 hole = mb_rail_point(site.layout, site.at, lane, 0);
        mb_fit_beam(site, MB_BEAM_MOUTH(lane), mb_build_gate(site, MB_MOTOR_SHUTTER(lane), hole));
        add_sill(site, lane, hole);
        add_pin(site, lane);
    }
    for (int lane = 0; lane <= site.at->lanes; lane++) {
        mb_vec3 floor = mb_rail_point(site.layout, site.at, lane - 1, BEAM_OFFSET);
        mb_fit_beam(site, MB_BEAM_RAIL(lane),
                    mb_beam_across(floor + MB_Y * BEAM_HEIGHT, mb_rail_across(site.layout)));
    }
}
