// Two fingers at the foot of the drop: the upper holds the queue while the lower lets one marble
// go.
#include "machines/sorter/machine.h"

#define FINGER_LENGTH 0.075f
#define FINGER_THICKNESS 0.004f
#define FINGER_HALF_WIDTH 0.018f
// The lower finger reaches past the axis. A marble that rests on an edge leaves it sideways, late,
// and is caught up by the next.
#define LOWER_TIP 0.008f
// The upper finger enters the waist between the first two marbles, and is out of the way at rest.
#define UPPER_TIP (-0.032f - MB_UPPER_FINGER_STROKE)
#define UPPER_HEIGHT 0.102f
#define GONE_DEPTH 0.092f // a finger that comes back any sooner squeezes the marble out like a pip
#define RIB_RADIUS 0.004f
#define RIB_HEIGHT 0.005f
#define BRACKET (-0.16f)

static void add_finger(mb_site site, mb_pose frame, int motor, mb_vec3 tip, float stroke)
{
    mb_drive solenoid = {fabsf(stroke), .stall_force = MB_USUAL_STALL_FORCE};
    mb_add_box(site.assembly, MB_BRASS, frame, tip - MB_Z * FINGER_HALF_WIDTH,
               tip + MB_VEC3(-FINGER_LENGTH, -FINGER_THICKNESS, FINGER_HALF_WIDTH))
        ->motion =
        mb_fit_motor(site, motor, solenoid, MB_SLIDE, site.layout->heading * -copysignf(1, stroke));
    mb_vec3 coil = MB_VEC3(BRACKET, tip.y - FINGER_THICKNESS / 2, 0);
    mb_add_rod(site.assembly, MB_COPPER, mb_to_world(frame, coil),
               mb_to_world(frame, coil + MB_X * 0.075f), 0.026f)
        ->trim = true;
}

void mb_build_escapement(mb_site site)
{
    mb_vec3 seat = site.at->seat, across = mb_rail_across(site.layout);
    // The fingers come in along its x axis, from over the ramp.
    mb_pose frame = mb_frame(seat, -across, -site.layout->heading);
    add_finger(site, frame, MB_MOTOR_LOWER_FINGER, MB_X * LOWER_TIP, -MB_LOWER_FINGER_STROKE);
    add_finger(site, frame, MB_MOTOR_UPPER_FINGER, MB_VEC3(UPPER_TIP, UPPER_HEIGHT, 0),
               MB_UPPER_FINGER_STROKE);
    mb_add_box(site.assembly, MB_BRASS, frame, MB_VEC3(BRACKET - 0.012f, -0.035f, -0.032f),
               MB_VEC3(BRACKET, UPPER_HEIGHT + 0.06f, 0.032f))
        ->trim = true;
    mb_add_box(site.assembly, MB_BRASS, frame, MB_VEC3(BRACKET, UPPER_HEIGHT + 0.04f, -0.02f),
               MB_VEC3(-MB_BORE - 0.008f, UPPER_HEIGHT + 0.06f, 0.02f))
        ->trim = true;
    mb_add_collar(site, seat + MB_Y * (UPPER_HEIGHT + 0.05f), MB_Y, 0.02f);

    // It grazes the underside, so only a marble that is all but seated breaks it.
    mb_fit_beam(site, MB_BEAM_SEAT, mb_beam_across(seat + MB_Y * 0.003f, across));
    mb_fit_beam(site, MB_BEAM_GONE, mb_beam_across(seat - MB_Y * GONE_DEPTH, across));
    for (int place = 0; place < MB_CURTAIN_BEAMS; place++)
        mb_fit_beam(
            site, MB_BEAM_CURTAIN + place,
            mb_beam_across(seat + MB_Y * (MB_RADIUS + (float)place * MB_ROW_HEIGHT), across));

    // A rib grows out of the back of the drop: a marble can orbit in a round bore without falling.
    mb_vec3 rib_top =
        seat + MB_Y * (MB_DIAMETER * (MB_CURTAIN_BEAMS - 2)) - across * (MB_BORE + RIB_RADIUS);
    mb_add_rod(site.assembly, MB_STEEL, rib_top,
               seat - across * (MB_BORE + RIB_RADIUS - RIB_HEIGHT), RIB_RADIUS);
}
