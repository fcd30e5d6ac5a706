// From the feeder to the rail: V trough, open run, elbow, drop, ramp and colour sensor.
#include "machines/sorter/machine.h"
#include "machines/sorter/vane_feeder.h"

#define TROUGH_HALF_WIDTH (MB_HOUSING_BORE + MB_PIPE_WALL)
#define KNOCK 0.008f            // amplitude
#define RUN_SLOT MB_DEGREES(50) // half of it: open to view, but narrower than a marble
#define EASING_BEND 0.5f        // the radius from the ramp to the rail's slope

// The trough lies along the rotor, so a pocket's row of marbles lands already in single file:
// marbles that have to converge on a bore arch over it.
static void add_trough(mb_site site)
{
    mb_vec3 foot = site.at->trough_foot;
    mb_vec3 head = foot + MB_VEC3(1, site.layout->run_slope, 0) * site.layout->pocket_length;
    mb_vec3 up = mb_normalize(MB_VEC3(-site.layout->run_slope, 1, 0));
    // A marble in the V rides a little above one in the run, so it meets no step.
    mb_vec3 apex = -up * (MB_RADIUS * (float)M_SQRT2 + 0.002f);
    float slant = TROUGH_HALF_WIDTH * (float)M_SQRT2;
    // The V stops at the end wall: poking through, it makes a shelf in the next group's trough.
    mb_vec3 end = head - (head - foot) * (apex.x / site.layout->pocket_length);
    float rotor_y = site.at->rotor.y;
    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 out = MB_Z * (float)side;
        mb_vec3 middle = apex + (out + up) * (TROUGH_HALF_WIDTH / 2);
        mb_add_panel(site.assembly, MB_GLASS, foot + middle, end + middle, up - out, slant / 2,
                     MB_PANE)
            ->motion = mb_fit_vibrator(site);
        mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME,
                   foot + out * TROUGH_HALF_WIDTH + MB_Y * MB_RADIUS,
                   MB_VEC3(head.x, rotor_y, foot.z) + out * (TROUGH_HALF_WIDTH + MB_PANE));
    }
    float mouth_top = foot.y + (MB_BORE + MB_PIPE_WALL) / up.y;
    mb_vec3 across = MB_Z * TROUGH_HALF_WIDTH;
    // The wall over the mouth knocks lengthwise. It throws back a marble that has come down the
    // side of the V, and that would hold the others in however they were shaken up and down.
    mb_motion knocking = mb_fit_vibrator(site);
    knocking.axis = MB_X * KNOCK;
    mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(foot.x, mouth_top, foot.z) - across,
               MB_VEC3(foot.x - MB_PANE, rotor_y, foot.z) + across)
        ->motion = knocking;
    mb_add_box(site.assembly, MB_GLASS, MB_WORLD_FRAME, head - MB_Y * MB_RADIUS - across,
               MB_VEC3(head.x + MB_PANE, rotor_y, foot.z) + across);
    mb_fit_beam(site, MB_BEAM_TROUGH, (mb_beam){foot, head});
}

void mb_build_feed_tube(mb_site site)
{
    const mb_group_layout *at = site.at;
    const mb_layout *layout = site.layout;
    add_trough(site);
    float hole_edge = MB_LANE_WIDTH / 2 / layout->heading.x;
    const mb_pipe_point way[] = {
        {at->trough_foot, .slot_side = MB_Y},
        {at->drop_head, .bend_radius = MB_RUN_BEND},
        {at->drop_foot, .bend_radius = MB_RAMP_BEND},
        {at->ramp_foot, .bend_radius = EASING_BEND},
        {.point = mb_rail_point(layout, at, 0, -hole_edge) + MB_Y * MB_BORE},
    };
    mb_add_pipe(site.assembly, MB_GLASS_PIPE(RUN_SLOT), way, MB_COUNT(way));

    mb_add_collar(site, at->seat + MB_Y * MB_LEVEL_HEIGHT, MB_Y, 0.03f);
    float setback = mb_bend_setback(at->trough_foot, at->drop_head, at->drop_foot, MB_RUN_BEND);
    mb_add_collar(site, at->drop_head - MB_Y * setback, MB_Y, 0.016f);

    // Marbles are in single file here, so they reach the lanes in the order they were read.
    mb_vec3 sensor = mb_rail_point(layout, at, 0, -MB_SENSOR_SETBACK) + MB_Y * MB_BORE;
    mb_fit_beam(site, MB_BEAM_COLOR, mb_beam_across(sensor, mb_rail_across(layout)));
    mb_add_collar(site, sensor + layout->heading * 0.012f, layout->station, 0.04f);
    mb_vec3 eye = sensor + layout->heading * 0.012f + MB_Y * (MB_BORE + 0.008f);
    mb_add_rod(site.assembly, MB_STEEL, eye, eye + MB_Y * 0.05f, 0.016f)->trim = true;
}
