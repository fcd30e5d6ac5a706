#include "machines/sorter/controller.h"

#include <stddef.h>

// A marble that rattles in a beam is one arrival. Even two that touch take longer, in seconds.
#define DEAD_TIME 0.02

// The time that a marble takes to fall three diameters, in seconds. A lane rests that long, so that
// two marbles never meet in its mouth.
#define LANE_REST 0.247

mb_controller mb_make_controller(int lanes, int rows, const uint8_t *colors)
{
    mb_controller controller = {.lane_count = lanes, .rows = rows};
    for (int lane = 0; lane < lanes; lane++)
        controller.lanes[lane] =
            (mb_lane_control){.colors = colors + (ptrdiff_t)lane * rows, .last_assigned = -1};
    for (int beam = 0; beam < MB_MAX_BEAMS; beam++)
        controller.beams[beam].arrival = -1;
    for (int pocket = 0; pocket < MB_WHEEL_POCKETS; pocket++)
        controller.wheel.colors[pocket] = -1;
    return controller;
}

int mb_wanted_color(const mb_controller *controller, int lane)
{
    const mb_lane_control *state = &controller->lanes[lane];
    return state->assigned < controller->rows ? state->colors[state->assigned] : -1;
}

// The fullest, because lanes at different heights want different colours, so fewer marbles go
// round.
int mb_choose_lane(const mb_controller *controller, int color, double now)
{
    int best = MB_REJECT;
    for (int lane = 0; lane < controller->lane_count; lane++) {
        const mb_lane_control *state = &controller->lanes[lane];
        if (mb_wanted_color(controller, lane) == color &&
            (controller->lane_count == 1 || now - state->last_assigned >= LANE_REST) &&
            (best == MB_REJECT || state->assigned > controller->lanes[best].assigned))
            best = lane;
    }
    return best;
}

void mb_assign_lane(mb_controller *controller, int lane, double now)
{
    controller->lanes[lane].assigned++;
    controller->lanes[lane].last_assigned = now;
}

static void watch(mb_beam_state *beam, bool broken, double now)
{
    beam->arrived = broken && !beam->broken && now - beam->arrival >= DEAD_TIME;
    if (beam->arrived)
        beam->arrival = now;
    if (broken != beam->broken)
        beam->since = now;
    beam->broken = broken;
}

void mb_control(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    for (int beam = 0; beam < MB_BEAM_COUNT(controller->lane_count); beam++)
        watch(&controller->beams[beam], readings->broken[beam], readings->time);
    if (controller->lane_count == 1) {
        mb_control_wheel(controller, readings, speeds);
    } else {
        mb_control_feeder(controller, readings, speeds);
        mb_control_escapement(controller, readings, speeds);
        mb_control_gates(controller, readings, speeds);
    }
    speeds[MB_MOTOR_BELT] = mb_controller_is_done(controller) ? 0 : MB_BELT_SPEED;
}
