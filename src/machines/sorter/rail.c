// The rail over a group's lanes. Each lane has a shutter in the floor, a pin that stops a marble
// over the hole, and a chute down to the lane.
#include "machines/sorter/machine.h"

#define HALF_HOLE (MB_LANE_WIDTH / 2)
#define FLOOR 0.008f
#define WALL_HEIGHT 0.125f
#define SHUTTER_STROKE 0.112f
#define PIN_RADIUS 0.007f
#define PIN_OFFSET (MB_RADIUS + PIN_RADIUS + 0.001f)
#define PIN_TIP 0.112f // above the floor, when raised
#define PIN_STROKE 0.095f
#define BEAM_OFFSET 0.07f  // downstream of a hole: only a marble that has passed the pin reaches it
#define BEAM_HEIGHT 0.085f // a marble that rebounds from its pin has already sunk below this
#define CHUTE_GAP 0.014f   // under the floor, for the shutter

// A shutter slides straight toward the viewer, so it stays out of every other lane's way.
static void add_shutter(mb_site site, int lane, mb_vec3 hole)
{
    const mb_layout *layout = site.layout;
    mb_pose floor = mb_frame(hole, MB_Z, layout->station);
    mb_motion sliding = mb_fit_motor(site, MB_MOTOR_SHUTTER(lane),
                                     (mb_drive){SHUTTER_STROKE, .stalls = true}, MB_SLIDE, MB_Z);
    mb_add_box(site.assembly, MB_COPPER, floor, MB_VEC3(-HALF_HOLE, -FLOOR, -HALF_HOLE),
               MB_VEC3(HALF_HOLE, 0, HALF_HOLE + 0.012f))
        ->motion = sliding;
    mb_part *lip = mb_add_box(site.assembly, MB_COPPER, floor,
                              MB_VEC3(-HALF_HOLE, -0.034f, HALF_HOLE + 0.012f),
                              MB_VEC3(HALF_HOLE, 0, HALF_HOLE + 0.018f));
    lip->motion = sliding;
    lip->trim = true;

    // A sill joins this hole to the next, or to the reject pipe.
    float crossing = layout->station.z / 2;
    float length = lane + 1 < site.at->lanes ? MB_FIN : 0.02f;
    mb_add_box(site.assembly, MB_BRASS, floor, MB_VEC3(HALF_HOLE, -FLOOR, crossing - 0.03f),
               MB_VEC3(HALF_HOLE + length, 0, crossing + 0.03f));
}

static void add_pin(mb_site site, int lane)
{
    mb_vec3 foot = mb_rail_point(site.layout, site.at, lane, PIN_OFFSET);
    mb_vec3 tip = foot + MB_Y * PIN_TIP;
    mb_add_rod(site.assembly, MB_BRASS, tip, tip + MB_Y * (PIN_STROKE + 0.05f), PIN_RADIUS)
        ->motion = mb_fit_motor(site, MB_MOTOR_PIN(lane), (mb_drive){PIN_STROKE, .stalls = true},
                                MB_SLIDE, -MB_Y);
    mb_vec3 coil = foot + MB_Y * (WALL_HEIGHT + FLOOR);
    mb_add_rod(site.assembly, MB_COPPER, coil, coil + MB_Y * 0.065f, 0.02f)->trim = true;
}

// It is square, because a marble that enters a round one sideways can orbit without falling.
static void add_chute(mb_site site, int lane, mb_vec3 hole)
{
    mb_vec3 top = hole - MB_Y * CHUTE_GAP, bottom = MB_VEC3(hole.x, site.layout->lanes_top, 0);
    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 to_pane = MB_Z * ((float)side * HALF_HOLE),
                to_fin = MB_X * ((float)side * HALF_HOLE);
        mb_add_panel(site.assembly, MB_GLASS, top + to_pane, bottom + to_pane, -to_pane, HALF_HOLE,
                     MB_PIPE_WALL);
        // Narrow, so that it stays clear of the neighbouring groups' pipes.
        mb_add_panel(site.assembly, MB_STEEL, top + to_fin, bottom + to_fin, -to_fin, 0.02f,
                     MB_FIN / 2);
    }
    // By the time the shutter is back over the hole, a marble at this depth has cleared it.
    mb_vec3 mouth = top + mb_normalize(bottom - top) * (0.093f - CHUTE_GAP);
    site.group->beams[MB_BEAM_MOUTH(lane)] = mb_beam_across(mouth, MB_Z);
}

static void add_walls(mb_site site)
{
    const mb_layout *layout = site.layout;
    mb_vec3 start = mb_rail_point(layout, site.at, 0, -HALF_HOLE / layout->heading.x);
    mb_vec3 end = mb_rail_point(layout, site.at, site.at->lanes - 1, MB_RAIL_OVERRUN);
    mb_pose frame = mb_frame(start, mb_rail_across(layout), layout->station);
    float length = mb_length(end - start);
    for (int side = -1; side <= 1; side += 2)
        mb_add_box(site.assembly, MB_GLASS, frame, MB_VEC3(0, 0.001f, (float)side * HALF_HOLE),
                   MB_VEC3(length, WALL_HEIGHT, (float)side * (HALF_HOLE + MB_PANE)));
    mb_add_box(site.assembly, MB_BRASS, frame, MB_VEC3(0, WALL_HEIGHT, -HALF_HOLE - MB_PANE),
               MB_VEC3(length + 0.012f, WALL_HEIGHT + FLOOR, HALF_HOLE + MB_PANE));
}

void mb_build_rail(mb_site site)
{
    add_walls(site);
    for (int lane = 0; lane < site.at->lanes; lane++) {
        mb_vec3 hole = mb_rail_point(site.layout, site.at, lane, 0);
        add_shutter(site, lane, hole);
        add_pin(site, lane);
        add_chute(site, lane, hole);
    }
    for (int lane = 0; lane <= site.at->lanes; lane++) {
        mb_vec3 floor = mb_rail_point(site.layout, site.at, lane - 1, BEAM_OFFSET);
        site.group->beams[MB_BEAM_RAIL(lane)] =
            mb_beam_across(floor + MB_Y * BEAM_HEIGHT, mb_rail_across(site.layout));
    }
}
