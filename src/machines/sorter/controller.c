#include "machines/sorter/controller.h"

#include <stddef.h>

// A marble that rattles in a beam is one arrival. Even two that touch take longer, in seconds.
#define DEAD_TIME 0.02
// A marble rolls up at half of this, in m/s, which carries it over the riser's top bend.
#define BELT_SPEED 5.6f

mb_controller mb_make_controller(int lanes, int rows, const uint8_t *colors)
{
    mb_controller controller = {.lane_count = lanes, .rows = rows};
    for (int lane = 0; lane < lanes; lane++)
        controller.lanes[lane] =
            (mb_lane_control){.colors = colors + (ptrdiff_t)lane * rows, .last_assigned = -1};
    for (int beam = 0; beam < MB_MAX_BEAMS; beam++)
        controller.beams[beam].arrival = -1;
    return controller;
}

int mb_wanted_color(const mb_controller *controller, int lane)
{
    const mb_lane_control *state = &controller->lanes[lane];
    return state->assigned < controller->rows ? state->colors[state->assigned] : -1;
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
    mb_control_feeder(controller, readings, speeds);
    mb_control_escapement(controller, readings, speeds);
    mb_control_gates(controller, readings, speeds);
    speeds[MB_MOTOR_BELT] = mb_controller_is_done(controller) ? 0 : BELT_SPEED;
}
