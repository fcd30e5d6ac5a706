// Turns a sorting wheel, and stops it with each marble that its lane wants over the trapdoor.
// Times are seconds, and the wheel's turning is counted in pockets.
#include <math.h>

#include "base/trig.h"
#include "machines/sorter/controller.h"

#define POCKET_ANGLE (2 * MB_PI / MB_WHEEL_POCKETS)
#define START_TIME 0.6 // the marbles have settled on the wheel
#define BRAKING_TIME 0.008
#define CENTRED 0.02        // over the trapdoor
#define BEAM_WINDOW 0.35    // while a pocket is this near a beam, only its own marble can break it
#define TRAPDOOR_SPEED 3.5f // m/s
#define STUCK_TIME 0.3 // a trapdoor that has not moved by now is stuck, and the marble goes round

// At full speed the vanes bat a heap into the air, or pinch a marble that is half in. So a pocket
// that is still empty as it comes to the top creeps on, unless no marble is near.
#define FULL_PACE 0.13
#define CREEPING_PACE 0.36
#define CREEP_LEAD 0.25
#define SEATED_TIME 0.025 // longer in the pocket's beam than a marble that bounces out
#define NEAR_TIME 0.15    // longer out of the chamber's beam than a marble that bounces
// A slanting row of marbles can ride the vanes for ever, until the wheel turns back under it.
#define STARVED_TIME 4.0

static int *color_in(mb_wheel_control *wheel, int pocket)
{
    return &wheel->colors[(unsigned)pocket % MB_WHEEL_POCKETS];
}

static void watch_pockets(mb_controller *controller, const mb_readings *readings, double turned)
{
    mb_wheel_control *wheel = &controller->wheel;
    int nearest = (int)lround(turned);
    if (fabs(turned - nearest) < BEAM_WINDOW) {
        *color_in(wheel, nearest + MB_SENSOR_POCKET) = readings->color;
        bool seated =
            mb_beam_has_been(&controller->beams[MB_BEAM_POCKET], true, SEATED_TIME, readings->time);
        wheel->filled = seated ? nearest : nearest - 1;
    }
    if (controller->beams[MB_BEAM_COLOR].arrived)
        wheel->last_fed = readings->time;
    if (readings->time - wheel->last_fed >= STARVED_TIME) {
        wheel->last_fed = readings->time;
        mb_back_rotor_off(&controller->rotor, readings);
    }
}

static double pace(const mb_controller *controller, double turned, double now)
{
    bool safe = controller->wheel.filled >= floor(turned + CREEP_LEAD) ||
                mb_beam_has_been(&controller->beams[MB_BEAM_CHAMBER], false, NEAR_TIME, now);
    return safe ? FULL_PACE : CREEPING_PACE;
}

static void leave_pocket(mb_wheel_control *wheel)
{
    *color_in(wheel, wheel->next++) = -1;
    wheel->dropping = false;
}

static void follow_drop(mb_controller *controller, const mb_readings *readings)
{
    if (controller->beams[MB_BEAM_UNDER_TRAPDOOR].arrived) {
        mb_assign_lane(controller, 0, readings->time);
        controller->lanes[0].placed++;
        controller->placed++;
        leave_pocket(&controller->wheel);
    } else if (readings->time - controller->wheel.opened >= STUCK_TIME &&
               readings->positions[MB_MOTOR_TRAPDOOR] == 0) {
        controller->overshoots++;
        controller->rejects++;
        leave_pocket(&controller->wheel);
    }
}

// Returns how far the wheel may turn.
static double serve_next_pocket(mb_controller *controller, const mb_readings *readings,
                                double turned)
{
    mb_wheel_control *wheel = &controller->wheel;
    int color = *color_in(wheel, wheel->next);
    if (color >= 0 && mb_choose_lane(controller, color, readings->time) != MB_REJECT) {
        wheel->dropping = fabs(turned - wheel->next) < CENTRED && !controller->rotor.backing_off;
        wheel->opened = readings->time;
        return wheel->next;
    }
    if (turned >= wheel->next) {
        controller->rejects += color >= 0;
        leave_pocket(wheel);
    }
    // No unwanted marble comes to the trapdoor until it has shut.
    return readings->positions[MB_MOTOR_TRAPDOOR] > 0 ? wheel->next - 0.5 : INFINITY;
}

// In pockets a second.
static double wheel_speed(mb_controller *controller, const mb_readings *readings)
{
    if (readings->time < START_TIME || mb_controller_is_done(controller))
        return 0;
    if (controller->wheel.dropping) {
        follow_drop(controller, readings);
        return 0;
    }
    double turned = readings->positions[MB_MOTOR_ROTOR] / POCKET_ANGLE;
    mb_watch_rotor(&controller->rotor, readings);
    watch_pockets(controller, readings, turned);
    double room = fmax(serve_next_pocket(controller, readings, turned) - turned, 0);
    return controller->rotor.backing_off
               ? -1 / CREEPING_PACE
               : fmin(1 / pace(controller, turned, readings->time), room / BRAKING_TIME);
}

void mb_control_wheel(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    speeds[MB_MOTOR_ROTOR] = (float)(wheel_speed(controller, readings) * POCKET_ANGLE);
    speeds[MB_MOTOR_TRAPDOOR] = controller->wheel.dropping ? TRAPDOOR_SPEED : -TRAPDOOR_SPEED;
}
