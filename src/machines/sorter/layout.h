// Where everything stands, derived from the lanes, rows and groups. Lengths are metres.
//
// A marble's way through a group of one lane:
//   hopper, sorting wheel, colour sensor, then a trapdoor, a chute and the lane,
//   or the reject pipe, the riser and the hopper again.
// Through a wider group:
//   hopper, vane feeder, trough, run, elbow, drop, escapement, ramp, colour sensor, rail,
//   then a chute and its lane, or the reject pipe, the riser and the hopper again.
#pragma once

#include <stdbool.h>

#include "base/vec.h"

#define MB_RADIUS 0.05f
#define MB_DIAMETER (2 * MB_RADIUS)
#define MB_LANE_WIDTH 0.108f // and depth
#define MB_FIN 0.006f
#define MB_LANE_PITCH (MB_LANE_WIDTH + MB_FIN)
#define MB_ROW_HEIGHT 0.0994f // a column zigzags between the corners of its lane
#define MB_PANE 0.006f        // the thickness of sheet glass
#define MB_BORE 0.055f        // the inner radius of every pipe
#define MB_PIPE_WALL 0.004f

#define MB_HALF_HOLE (MB_LANE_WIDTH / 2)
#define MB_FLOOR 0.008f     // the thickness of a shutter
#define MB_CHUTE_GAP 0.014f // under the floor, for the shutter

#define MB_RAIL_SLOPE MB_DEGREES(3.5)
#define MB_SENSOR_SETBACK 0.16f // upstream of the first hole
#define MB_RAIL_OVERRUN 0.072f  // downstream of the last hole, to the reject pipe
#define MB_RAMP_BEND 0.11f      // the radius from the drop into the ramp
#define MB_RUN_BEND 0.25f       // from the run into the drop; a queue arches across a sharp corner
#define MB_ROTOR_RADIUS 0.132f  // a pocket just holds one row of marbles
#define MB_WHEEL_RADIUS 0.197f  // and here one marble
#define MB_HOUSING_GAP 0.004f   // around the vanes
#define MB_VIBRATION 0.004f     // amplitude; it breaks arches in the funnel and the trough
#define MB_HOPPER_HALF_DEPTH 0.28f
#define MB_LATTICE_PITCH 0.105f // between marbles as they start
#define MB_RISER_Z (-0.62f)
#define MB_BACK_WALL_Z (-0.78f)

// What all groups share.
typedef struct {
    int lanes, rows, groups;
    bool wheels; // each lane is a group, and stands in a slice of the machine as narrow as itself
    float lanes_top;
    // Each rail runs from front to back as well as left to right, so that its head and tail can
    // overlap its neighbours like shingles.
    mb_vec3 heading; // level, of unit length
    mb_vec3 station; // from one hole to the next
    float first_hole_y, first_hole_z;
    float run_slope; // rise over distance, of the trough and the run
    float chamber_width, pocket_length;
    float chamber_offset; // from a group's first lane to the middle of its chamber
    float funnel_height;  // from the rotor's axis up to the chamber
    float chamber_height;
} mb_layout;

// The points of one group that more than one mechanism needs. Pipes are given by centre line.
typedef struct {
    int first_lane, lanes;
    mb_vec3 first_hole;  // in the rail's floor, or the trapdoor
    mb_vec3 ramp_foot;   // where the ramp eases into the slope of the rail
    mb_vec3 drop_foot;   // the corner between the drop and the ramp
    mb_vec3 seat;        // on the drop's axis, level with the top of the lower finger
    mb_vec3 drop_head;   // the corner between the run and the drop
    mb_vec3 trough_foot; // where the trough meets the run
    mb_vec3 rotor;       // the middle of its axis
    mb_bounds chamber;   // the inside, above the funnel
    mb_vec3 outlet;      // where the reject pipe begins
    mb_vec3 inlet;       // where the riser's pipe enters the chamber
} mb_group_layout;

mb_layout mb_make_layout(int lanes, int rows, int groups);
mb_group_layout mb_make_group_layout(const mb_layout *layout, int group);
static inline float mb_picture_half_width(const mb_layout *layout)
{
    return ((float)layout->lanes * MB_LANE_PITCH + MB_FIN) / 2;
}
// The middle of a lane.
float mb_lane_x(const mb_layout *layout, int lane);
// A point on the rail's floor, `distance` downstream of a hole on the level.
mb_vec3 mb_rail_point(const mb_layout *layout, const mb_group_layout *group, int lane,
                      float distance);
// Where a chamber's marbles start, before a small jitter: a lattice, filled from the bottom.
mb_vec3 mb_lattice_point(const mb_group_layout *group, int index);
