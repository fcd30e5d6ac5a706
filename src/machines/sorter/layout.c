#include "machines/sorter/layout.h"

#include "machines/assembly.h"
#include "machines/sorter/sorter.h"
#include "machines/sorter/wiring.h"

#define USUAL_GROUP_LANES 5
#define MIN_GROUP_LANES 2    // beside another group; a narrower chamber would hold no funnel
#define TRACK_SPACING 0.135f // between parallel pipes
#define CHUTE_LENGTH 0.33f   // lets even a lane's last marble fall three diameters
#define RAMP_LENGTH 0.15f
#define RAMP_SLOPE MB_DEGREES(12)
#define RUN_SLOPE MB_DEGREES(25)
#define DROP_LENGTH 1.05f   // from the escapement to the corner; it holds the usual queue
#define FREE_FALL 0.04f     // under the escapement, so that a marble is clear of it before the bend
#define POCKET_PITCH 0.106f // a pocket's length for each marble
#define MAX_POCKET_MARBLES 5
#define FUNNEL_RISE 1.2f   // over distance
#define INLET_HEIGHT 0.14f // the top of a chamber, where the riser's pipe comes in
#define LATTICE_DEPTH 5

int mb_sorter_min_groups(int lanes)
{
    return (lanes + MB_MAX_GROUP_LANES - 1) / MB_MAX_GROUP_LANES;
}

int mb_sorter_max_groups(int lanes)
{
    return lanes < MIN_GROUP_LANES ? 1 : lanes / MIN_GROUP_LANES;
}

bool mb_sorter_check_groups(int lanes, int groups, mb_error *error)
{
    int least = mb_sorter_min_groups(lanes), most = mb_sorter_max_groups(lanes);
    return (groups >= least && groups <= most) ||
           mb_fail(error, MB_BAD_INPUT, "%d lanes can be in %d to %d groups", lanes, least, most);
}

int mb_sorter_default_groups(int lanes)
{
    return (lanes + USUAL_GROUP_LANES - 1) / USUAL_GROUP_LANES;
}

float mb_sorter_aspect(int lanes, int rows)
{
    return (float)lanes * MB_LANE_PITCH / ((float)rows * MB_ROW_HEIGHT);
}

static float tangent(float angle)
{
    return (float)(mb_sin(angle) / mb_cos(angle));
}

static int lattice_columns(float chamber_width)
{
    return (int)(chamber_width / MB_LATTICE_PITCH);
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
    int per_layer = lattice_columns(layout->chamber_width) * LATTICE_DEPTH;
    int layers = (widest * layout->rows + per_layer - 1) / per_layer;
    layout->chamber_height = (float)layers * MB_LATTICE_PITCH + INLET_HEIGHT;
}

mb_layout mb_make_layout(int lanes, int rows, int groups)
{
    mb_layout layout = {.lanes = lanes, .rows = rows, .groups = groups};
    int narrowest = lanes / groups, widest = (lanes + groups - 1) / groups;
    layout.lanes_top = (float)rows * MB_DIAMETER + 0.01f;

    // The sine of the angle at which neighbouring groups' parallel pipes clear each other.
    float clearing = groups == 1 ? 0 : TRACK_SPACING / ((float)narrowest * MB_LANE_PITCH);
    layout.heading = MB_VEC3(sqrtf(1 - clearing * clearing), 0, -clearing);
    layout.run_slope = mb_max(tangent(RUN_SLOPE), clearing / layout.heading.x);
    layout.station =
        (layout.heading - MB_Y * tangent(MB_RAIL_SLOPE)) * (MB_LANE_PITCH / layout.heading.x);
    mb_vec3 rail = layout.station * (float)(widest - 1);
    layout.first_hole_y = layout.lanes_top + CHUTE_LENGTH - rail.y;
    layout.first_hole_z = -rail.z / 2;
    size_hopper(&layout, narrowest, widest);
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

mb_group_layout mb_make_group_layout(const mb_layout *layout, int group)
{
    mb_group_layout at = {.first_lane = group * layout->lanes / layout->groups};
    at.lanes = (group + 1) * layout->lanes / layout->groups - at.first_lane;
    at.first_hole =
        MB_VEC3(mb_lane_x(layout, at.first_lane), layout->first_hole_y, layout->first_hole_z);

    at.ramp_foot = mb_rail_point(layout, &at, 0, -MB_SENSOR_SETBACK - 0.04f) + MB_Y * MB_BORE;
    at.drop_foot = at.ramp_foot + (MB_Y * tangent(RAMP_SLOPE) - layout->heading) * RAMP_LENGTH;
    at.seat = at.drop_foot +
              MB_Y * mb_bend_setback(at.drop_foot + MB_Y, at.drop_foot, at.ramp_foot, MB_RAMP_BEND);
    at.seat.y += FREE_FALL;
    at.drop_head = at.seat + MB_Y * DROP_LENGTH;

    mb_vec3 uphill = MB_VEC3(1, layout->run_slope, 0);
    float middle = at.first_hole.x + layout->chamber_offset;
    at.trough_foot = at.drop_head + uphill * (middle - layout->pocket_length / 2 - at.drop_head.x);
    // The vanes clear a marble at the trough's high end.
    float trough_top = at.trough_foot.y + layout->run_slope * layout->pocket_length + MB_RADIUS;
    at.rotor = MB_VEC3(middle, trough_top + MB_ROTOR_RADIUS + 0.03f, at.drop_head.z);

    mb_vec3 half = MB_VEC3(layout->chamber_width / 2, 0, MB_HOPPER_HALF_DEPTH);
    mb_vec3 floor = at.rotor + MB_Y * layout->funnel_height;
    at.chamber = (mb_bounds){floor - half, floor + half + MB_Y * layout->chamber_height};
    at.inlet =
        MB_VEC3(at.chamber.high.x - 0.1f, at.chamber.high.y - INLET_HEIGHT / 2, at.chamber.low.z);
    return at;
}

mb_vec3 mb_lattice_point(const mb_group_layout *group, int index)
{
    mb_vec3 size = group->chamber.high - group->chamber.low;
    int columns = lattice_columns(size.x + 1e-4f);
    int column = index % columns, row = index / columns % LATTICE_DEPTH;
    int layer = index / (columns * LATTICE_DEPTH);
    mb_vec3 cell = MB_VEC3(size.x / (float)columns, MB_LATTICE_PITCH, size.z / LATTICE_DEPTH);
    return group->chamber.low + cell * (MB_VEC3(column, layer, row) + 0.5f);
}
