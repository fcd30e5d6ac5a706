#include "machines/sorter/layout.h"

#include "machines/assembly.h"
#include "machines/sorter/sorter.h"
#include "machines/sorter/wiring.h"

#define MIN_RAIL_LANES 2
#define TRACK_SPACING 0.135f // between parallel pipes
#define CHUTE_LENGTH 0.33f   // lets even a lane's last marble fall three diameters
#define RAMP_LENGTH 0.15f
#define RAMP_SLOPE MB_DEGREES(12)
#define RUN_SLOPE MB_DEGREES(25)
#define DROP_LENGTH 1.05f   // from the escapement to the corner; it holds the usual queue
#define FREE_FALL 0.04f     // under the escapement, so that a marble is clear of it before the bend
#define POCKET_PITCH 0.106f // a pocket's length for each marble
#define MAX_POCKET_MARBLES 5
#define FUNNEL_RISE 1.2f        // over distance
#define INLET_HEIGHT 0.14f      // the top of a chamber, where the riser's pipe comes in
#define WHEEL_CHUTE_LENGTH 0.4f // a marble is seen to fall, between the trapdoor and the LED
#define SPILLWAY_LENGTH 0.345f  // from the trapdoor to the reject pipe, well clear of the vanes
#define SPILLWAY_FALL 0.04f
// A wheel's chamber has upright walls, for an arch can stand on a slope. They are 3.3 marbles
// apart: three would lock between them, and with four the front ones never come down to the wheel.
#define WHEEL_CHAMBER_BACK (-0.21f)
#define WHEEL_CHAMBER_FRONT 0.12f

bool mb_sorter_check_groups(int lanes, int groups, mb_error *error)
{
    int least = (lanes + MB_MAX_GROUP_LANES - 1) / MB_MAX_GROUP_LANES;
    int most = lanes / MIN_RAIL_LANES;
    if (groups == lanes || (groups >= least && groups <= most))
        return true;
    if (most <= least)
        return mb_fail(error, MB_BAD_INPUT, lanes == 1 ? "use 1" : "use 1 or %d", lanes);
    return mb_fail(error, MB_BAD_INPUT, "use %d (one for each lane), or %d to %d", lanes, least,
                   most);
}

int mb_sorter_default_groups(int lanes)
{
    return lanes;
}

float mb_sorter_aspect(int lanes, int rows)
{
    return (float)lanes * MB_LANE_PITCH / ((float)rows * MB_ROW_HEIGHT);
}

static float tangent(float angle)
{
    return (float)(mb_sin(angle) / mb_cos(angle));
}

static int lattice_places(float length)
{
    return (int)(length / MB_LATTICE_PITCH + 1e-3f);
}

static float chamber_height(float width, float depth, int marbles)
{
    int per_layer = lattice_places(width) * lattice_places(depth);
    int layers = (marbles + per_layer - 1) / per_layer;
    return (float)layers * MB_LATTICE_PITCH + INLET_HEIGHT;
}

static void size_wheels(mb_layout *layout)
{
    layout->heading = -MB_Z;
    layout->station = MB_X * MB_LANE_PITCH;
    layout->first_hole_y = layout->lanes_top + WHEEL_CHUTE_LENGTH;
    layout->chamber_width = layout->pocket_length = MB_LANE_WIDTH;
    layout->chamber_height =
        chamber_height(MB_LANE_WIDTH, WHEEL_CHAMBER_FRONT - WHEEL_CHAMBER_BACK, layout->rows);
}

static void size_hopper(mb_layout *layout, int narrowest, int widest)
{
    // A lone group has no neighbour to make room for.
    int across = layout->groups == 1 && narrowest < 3 ? 3 : narrowest;
    bool wide = across > MAX_POCKET_MARBLES;
    layout->pocket_length = POCKET_PITCH * (float)(wide ? MAX_POCKET_MARBLES : across);
    layout->chamber_width = wide ? (float)across * MB_LANE_PITCH - 0.04f : layout->pocket_length;
    layout->chamber_offset = (float)(narrowest - 1) * MB_LANE_PITCH / 2;
    float sideways = (layout->chamber_width - layout->pocket_length) / 2;
    layout->funnel_height = MB_ROTOR_RADIUS + FUNNEL_RISE * mb_max(0.22f, sideways);
    layout->chamber_height =
        chamber_height(layout->chamber_width, 2 * MB_HOPPER_HALF_DEPTH, widest * layout->rows);
}

static void size_rails(mb_layout *layout)
{
    int narrowest = layout->lanes / layout->groups;
    int widest = (layout->lanes + layout->groups - 1) / layout->groups;
    // The sine of the angle at which neighbouring groups' parallel pipes clear each other.
    float clearing = layout->groups == 1 ? 0 : TRACK_SPACING / ((float)narrowest * MB_LANE_PITCH);
    layout->heading = MB_VEC3(sqrtf(1 - clearing * clearing), 0, -clearing);
    layout->run_slope = mb_max(tangent(RUN_SLOPE), clearing / layout->heading.x);
    layout->station =
        (layout->heading - MB_Y * tangent(MB_RAIL_SLOPE)) * (MB_LANE_PITCH / layout->heading.x);
    mb_vec3 rail = layout->station * (float)(widest - 1);
    layout->first_hole_y = layout->lanes_top + CHUTE_LENGTH - rail.y;
    layout->first_hole_z = -rail.z / 2;
    size_hopper(layout, narrowest, widest);
}

mb_layout mb_make_layout(int lanes, int rows, int groups)
{
    mb_layout layout = {.lanes = lanes,
                        .rows = rows,
                        .groups = groups,
                        .wheels = groups == lanes,
                        .lanes_top = (float)rows * MB_DIAMETER + 0.01f};
    if (layout.wheels)
        size_wheels(&layout);
    else
        size_rails(&layout);
    return layout;
}

float mb_lane_x(const mb_layout *layout, int lane)
{
    return ((float)lane - (float)(layout->lanes - 1) / 2) * MB_LANE_PITCH;
}

mb_vec3 mb_rail_point(const mb_layout *layout, const mb_group_layout *group, int lane,
                      float distance)
{
    return group->first_hole +
           layout->station * ((float)lane + distance * layout->heading.x / MB_LANE_PITCH);
}

static void place_wheel(const mb_layout *layout, mb_group_layout *at)
{
    at->rotor = at->first_hole + MB_Y * (MB_WHEEL_RADIUS + MB_HOUSING_GAP);
    float floor = at->rotor.y + MB_WHEEL_RADIUS + MB_HOUSING_GAP, x = at->rotor.x;
    at->chamber = (mb_bounds){
        MB_VEC3(x - MB_LANE_WIDTH / 2, floor, WHEEL_CHAMBER_BACK),
        MB_VEC3(x + MB_LANE_WIDTH / 2, floor + layout->chamber_height, WHEEL_CHAMBER_FRONT)};
    at->outlet = at->first_hole + MB_VEC3(0, MB_BORE - SPILLWAY_FALL, -SPILLWAY_LENGTH);
    at->inlet = MB_VEC3(x, at->chamber.high.y - INLET_HEIGHT / 2, WHEEL_CHAMBER_BACK);
}

static void place_rail(const mb_layout *layout, mb_group_layout *at)
{
    at->ramp_foot = mb_rail_point(layout, at, 0, -MB_SENSOR_SETBACK - 0.04f) + MB_Y * MB_BORE;
    at->drop_foot = at->ramp_foot + (MB_Y * tangent(RAMP_SLOPE) - layout->heading) * RAMP_LENGTH;
    at->seat = at->drop_foot + MB_Y * mb_bend_setback(at->drop_foot + MB_Y, at->drop_foot,
                                                      at->ramp_foot, MB_RAMP_BEND);
    at->seat.y += FREE_FALL;
    at->drop_head = at->seat + MB_Y * DROP_LENGTH;

    mb_vec3 uphill = MB_VEC3(1, layout->run_slope, 0);
    float middle = at->first_hole.x + layout->chamber_offset;
    at->trough_foot =
        at->drop_head + uphill * (middle - layout->pocket_length / 2 - at->drop_head.x);
    // The vanes clear a marble at the trough's high end.
    float trough_top = at->trough_foot.y + layout->run_slope * layout->pocket_length + MB_RADIUS;
    at->rotor = MB_VEC3(middle, trough_top + MB_ROTOR_RADIUS + 0.03f, at->drop_head.z);

    mb_vec3 half = MB_VEC3(layout->chamber_width / 2, 0, MB_HOPPER_HALF_DEPTH);
    mb_vec3 floor = at->rotor + MB_Y * layout->funnel_height;
    at->chamber = (mb_bounds){floor - half, floor + half + MB_Y * layout->chamber_height};
    at->inlet = MB_VEC3(at->chamber.high.x - 0.1f, at->chamber.high.y - INLET_HEIGHT / 2,
                        at->chamber.low.z);
    // A little below the rail, so a marble that runs along a wall misses the pipe's rim.
    at->outlet =
        mb_rail_point(layout, at, at->lanes - 1, MB_RAIL_OVERRUN) + MB_Y * (MB_BORE - 0.002f);
}

mb_group_layout mb_make_group_layout(const mb_layout *layout, int group)
{
    mb_group_layout at = {.first_lane = group * layout->lanes / layout->groups};
    at.lanes = (group + 1) * layout->lanes / layout->groups - at.first_lane;
    at.first_hole =
        MB_VEC3(mb_lane_x(layout, at.first_lane), layout->first_hole_y, layout->first_hole_z);
    if (layout->wheels)
        place_wheel(layout, &at);
    else
        place_rail(layout, &at);
    return at;
}

mb_vec3 mb_lattice_point(const mb_group_layout *group, int index)
{
    mb_vec3 size = group->chamber.high - group->chamber.low;
    int columns = lattice_places(size.x), depth = lattice_places(size.z);
    int column = index % columns, row = index / columns % depth, layer = index / (columns * depth);
    mb_vec3 cell = MB_VEC3(size.x / (float)columns, MB_LATTICE_PITCH, size.z / (float)depth);
    return group->chamber.low + cell * (MB_VEC3(column, layer, row) + 0.5f);
}
