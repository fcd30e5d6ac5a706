// Gives each marble a lane as it is read, follows it along the rail by the beams that it breaks,
// and opens its gate.
#include <string.h>

#include "machines/sorter/controller.h"

#define MIN_SPACING 0.21 // s
#define LOST_TIME 6.0    // s; a marble that is on the rail comes to its next beam far sooner
#define GATE_SPEED 3.5f  // m/s

// The foremost marble that will come to this rail beam next, or -1.
static int marble_before(const mb_controller *controller, int beam)
{
    for (int i = 0; i < controller->on_rail; i++)
        if (controller->rail[i].next_beam == beam)
            return i;
    return -1;
}

static void forget(mb_controller *controller, int index)
{
    mb_rail_marble *marble = &controller->rail[index];
    memmove(marble, marble + 1, (size_t)(--controller->on_rail - index) * sizeof *marble);
}

// Makes the marble a reject. Those behind it for the same lane would land a row too low, so they go
// round too, and all their rows are offered again.
static void withdraw_lane(mb_controller *controller, int index)
{
    int lane = controller->rail[index].lane;
    for (int i = index; i < controller->on_rail; i++) {
        mb_rail_marble *marble = &controller->rail[i];
        if (marble->lane == lane) {
            marble->lane = MB_REJECT;
            marble->has_gate = false;
            controller->lanes[lane].assigned--;
        }
    }
}

static void read_marble(mb_controller *controller, int color, double now)
{
    // No gate can part two marbles this close, so both go round.
    bool too_close = now - controller->last_read < MIN_SPACING;
    const mb_rail_marble *ahead =
        controller->on_rail ? &controller->rail[controller->on_rail - 1] : NULL;
    if (too_close && ahead && ahead->lane != MB_REJECT && !ahead->has_gate)
        withdraw_lane(controller, controller->on_rail - 1);
    controller->last_read = now;

    int lane = too_close ? MB_REJECT : mb_choose_lane(controller, color, now);
    controller->rail[controller->on_rail++] = (mb_rail_marble){.last_seen = now, .lane = lane};
    if (lane != MB_REJECT)
        mb_assign_lane(controller, lane, now);
}

static void follow_marbles(mb_controller *controller, double now)
{
    for (int lane = controller->lane_count; lane >= 0; lane--) {
        int index =
            controller->beams[MB_BEAM_RAIL(lane)].arrived ? marble_before(controller, lane) : -1;
        if (index < 0)
            continue;
        mb_rail_marble *marble = &controller->rail[index];
        marble->next_beam++;
        marble->last_seen = now;
        if (marble->lane != MB_REJECT && marble->lane < lane) {
            withdraw_lane(controller, index);
            controller->overshoots++;
        }
        if (lane == controller->lane_count) {
            forget(controller, index);
            controller->rejects++;
        }
    }
    for (int lane = 0; lane < controller->lane_count; lane++) {
        int index = controller->beams[MB_BEAM_MOUTH(lane)].arrived
                        ? marble_before(controller, lane + 1)
                        : -1;
        if (index >= 0) {
            forget(controller, index);
            controller->lanes[lane].placed++;
            controller->placed++;
        }
    }
}

// One that slipped by a beam unseen would keep its row, and perhaps its gate open, for ever.
static void give_up_lost_marbles(mb_controller *controller, double now)
{
    for (int i = controller->on_rail - 1; i >= 0; i--) {
        if (now - controller->rail[i].last_seen < LOST_TIME)
            continue;
        if (controller->rail[i].lane != MB_REJECT)
            withdraw_lane(controller, i);
        forget(controller, i);
    }
}

// A gate opens only when its marble is close, but not yet at the hole, and no other is near it.
static bool may_open_gate(const mb_controller *controller, int index)
{
    int lane = controller->rail[index].lane;
    if (controller->rail[index].next_beam != lane ||
        controller->beams[MB_BEAM_RAIL(lane + 1)].broken)
        return false;
    for (int i = 0; i < index; i++) {
        const mb_rail_marble *ahead = &controller->rail[i];
        bool leaves_earlier = ahead->has_gate && ahead->lane < lane;
        if (!leaves_earlier && ahead->next_beam <= lane + 1)
            return false;
    }
    return true;
}

void mb_control_gates(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    follow_marbles(controller, readings->time);
    give_up_lost_marbles(controller, readings->time);
    if (controller->beams[MB_BEAM_COLOR].arrived && controller->on_rail < MB_MAX_ON_RAIL)
        read_marble(controller, readings->color, readings->time);

    for (int lane = 0; lane < controller->lane_count; lane++)
        speeds[MB_MOTOR_SHUTTER(lane)] = speeds[MB_MOTOR_PIN(lane)] = -GATE_SPEED;
    // A gate stays open until its marble is down: a shutter that closes under one wedges it.
    for (int i = 0; i < controller->on_rail; i++) {
        mb_rail_marble *marble = &controller->rail[i];
        marble->has_gate = marble->has_gate || may_open_gate(controller, i);
        if (marble->has_gate)
            speeds[MB_MOTOR_SHUTTER(marble->lane)] = speeds[MB_MOTOR_PIN(marble->lane)] =
                GATE_SPEED;
    }
}
