// A lane's own sorter. The wheel is the floor of the lane's chamber. Each pocket takes a marble,
// and carries it past the colour sensor to a trapdoor over the lane. If that stays shut, the marble
// is swept on into the reject pipe.
#include "machines/sorter/rotor.h"

#define BORE (MB_WHEEL_RADIUS + MB_HOUSING_GAP)
#define HUB_RADIUS (MB_WHEEL_RADIUS - 0.115f)
#define EYE_RADIUS 0.014f
#define PROUD 0.0001f // a cheek, from the pane that it is let into
#define POST 0.005f   // half the width of the brass frame

static mb_vec3 sensor_direction(void)
{
    return mb_rotor_direction((float)(MB_PI - 2 * MB_PI * MB_SENSOR_POCKET / MB_WHEEL_POCKETS));
}

// Above the wheel's axis, of the edge where the chamber's front wall meets the housing.
static float lip_height(const mb_group_layout *at)
{
    return sqrtf(BORE * BORE - at->chamber.high.z * at->chamber.high.z);
}

// It skims the wheel just before the front wall, and so sees any marble that a vane could pinch.
static mb_beam chamber_beam(const mb_group_layout *at)
{
    mb_vec3 up = mb_rotor_direction(MB_DEGREES(15)), along = MB_VEC3(0, -up.z / up.y, 1);
    mb_vec3 skim = at->rotor + up * (BORE + 0.008f);
    return (mb_beam){skim + along * (at->chamber.low.z - skim.z),
                     skim + along * (at->chamber.high.z - skim.z)};
}

void mb_build_sorting_wheel(mb_site site)
{
    const mb_group_layout *at = site.at;
    // A vane has to lift the whole heap, by a wedge: a weaker motor would stall both ways under it.
    float stall_force = 120 + 3.6f * (float)site.layout->rows;
    mb_add_rotor(site, MB_WHEEL_POCKETS, MB_WHEEL_RADIUS, HUB_RADIUS, stall_force);
    mb_fit_beam(site, MB_BEAM_UNDER_TRAPDOOR,
                mb_build_gate(site, MB_MOTOR_TRAPDOOR, at->first_hole));
    mb_fit_beam(site, MB_BEAM_POCKET,
                mb_beam_across(at->rotor + MB_Y * (MB_WHEEL_RADIUS - 0.07f), MB_X));
    mb_fit_beam(site, MB_BEAM_CHAMBER, chamber_beam(at));

    mb_fit_beam(site, MB_BEAM_COLOR,
                mb_beam_across(at->rotor + sensor_direction() * (BORE - MB_RADIUS), MB_X));
}

// Between two lanes' slices, or at an end: a pane, the wheels' cheek and the sensor's eye.
static void add_divider(mb_assembly *assembly, const mb_group_layout *at, float x)
{
    float front = at->chamber.high.z, top = at->chamber.high.y;
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME,
               MB_VEC3(x - MB_FIN / 2, at->first_hole.y - MB_CHUTE_GAP, at->outlet.z),
               MB_VEC3(x + MB_FIN / 2, top, front));
    mb_vec3 axis = MB_VEC3(x, at->rotor.y, 0), half = MB_X * (MB_FIN / 2 + PROUD);
    mb_add_rod(assembly, MB_BRASS, axis - half, axis + half, BORE + 2 * MB_PIPE_WALL);
    mb_vec3 eye = axis + sensor_direction() * (BORE + MB_PIPE_WALL + EYE_RADIUS);
    mb_add_rod(assembly, MB_STEEL, eye - MB_X * EYE_RADIUS, eye + MB_X * EYE_RADIUS, EYE_RADIUS)
        ->trim = true;
    mb_add_box(assembly, MB_BRASS, MB_WORLD_FRAME,
               MB_VEC3(x - POST, axis.y + lip_height(at), front + MB_PANE),
               MB_VEC3(x + POST, top, front + MB_PANE + POST))
        ->trim = true;
}

// Where the chambers' back wall meets the spillway's roof.
static mb_vec3 eave(const mb_group_layout *at)
{
    return MB_VEC3(0, at->rotor.y - 0.036f, at->chamber.low.z);
}

static void add_chambers(mb_assembly *assembly, const mb_group_layout *at, float half_width)
{
    mb_vec3 axis = at->rotor * MB_VEC3(0, 1, 1), across = MB_X * half_width;
    float back = at->chamber.low.z, front = at->chamber.high.z, top = at->chamber.high.y;
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME,
               MB_VEC3(0, axis.y + lip_height(at), front) - across,
               MB_VEC3(0, top, front + MB_PANE) + across);
    float door_angle =
        (float)mb_atan2(MB_HALF_HOLE, -sqrtf(BORE * BORE - MB_HALF_HOLE * MB_HALF_HOLE));
    mb_add_housing(assembly, axis, 2 * half_width, MB_WHEEL_RADIUS,
                   (float)mb_atan2(front, lip_height(at)), door_angle);

    // The risers' pipes fill the gap above it.
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, eave(at) - across,
               MB_VEC3(0, at->inlet.y - MB_BORE - 0.004f, back - MB_PANE) + across);
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(0, top, back) - across,
               MB_VEC3(0, top + MB_PANE, front + MB_PANE) + across);
}

// From the trapdoors to the reject pipes.
static void add_spillway(mb_assembly *assembly, const mb_group_layout *at, float half_width)
{
    mb_vec3 outlet = at->outlet * MB_VEC3(0, 1, 1);
    mb_add_panel(assembly, MB_BRASS, MB_VEC3(0, at->first_hole.y, -MB_HALF_HOLE),
                 outlet - MB_Y * (MB_BORE - 0.002f), MB_Y, half_width, MB_PANE);
    mb_add_panel(assembly, MB_GLASS, eave(at), outlet + MB_Y * (MB_BORE - 0.002f), -MB_Y,
                 half_width, MB_PANE);
}

void mb_build_wheel_case(const mb_layout *layout, mb_assembly *assembly)
{
    mb_group_layout at = mb_make_group_layout(layout, 0);
    float half_width = mb_picture_half_width(layout);
    for (int lane = 0; lane <= layout->lanes; lane++)
        add_divider(assembly, &at, mb_lane_x(layout, lane) - MB_LANE_PITCH / 2);
    add_chambers(assembly, &at, half_width);
    add_spillway(assembly, &at, half_width);
}
