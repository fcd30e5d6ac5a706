// Turns the feeder a pocket at a time, while the queue is short and the trough is empty.
#include "base/trig.h"
#include "machines/sorter/controller.h"

#define QUARTER_TURN (MB_PI / 2)
#define ROTOR_SPEED ((float)(0.75 * 2 * MB_PI))
#define VIBRATOR_SPEED ((float)(15 * 2 * MB_PI))
#define BACK_OFF MB_DEGREES(20) // frees a marble caught between a vane and the closing lip
#define JAM_TIME 0.03           // longer than a knock from the marbles above holds the rotor, s
#define CHOKE_TIME 1.2          // longer than a pocket of marbles takes to leave the trough, s
#define START_TIME 0.8          // the marbles have settled in the funnel, s
#define QUEUE_TIME 0.08         // longer in the level beam than a marble that only falls past, s
#define TROUGH_TIME 0.05        // longer out of the trough's beam than a marble that bounces, s

void mb_control_feeder(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    mb_feeder_control *feeder = &controller->feeder;
    double now = readings->time, angle = readings->positions[MB_MOTOR_ROTOR];
    bool at_rest = !feeder->backing_off && angle >= feeder->pockets * QUARTER_TURN;
    bool wants_marbles =
        now >= START_TIME && !mb_controller_is_done(controller) &&
        !mb_beam_has_been(&controller->beams[MB_BEAM_LEVEL], true, QUEUE_TIME, now);
    if (at_rest && wants_marbles &&
        mb_beam_has_been(&controller->beams[MB_BEAM_TROUGH], false, TROUGH_TIME, now)) {
        feeder->pockets++;
        at_rest = false;
    }

    if (!readings->stalled[MB_MOTOR_ROTOR])
        feeder->last_free = now;
    if (now - feeder->last_free >= JAM_TIME) {
        feeder->last_free = now;
        feeder->backing_off = !feeder->backing_off;
        feeder->back_off_to = angle - BACK_OFF;
    } else if (angle <= feeder->back_off_to) {
        feeder->backing_off = false;
    }
    speeds[MB_MOTOR_ROTOR] = at_rest ? 0 : feeder->backing_off ? -ROTOR_SPEED : ROTOR_SPEED;
    bool choked = wants_marbles &&
                  mb_beam_has_been(&controller->beams[MB_BEAM_TROUGH], true, CHOKE_TIME, now);
    speeds[MB_MOTOR_VIBRATOR] = at_rest && !choked ? 0 : VIBRATOR_SPEED;
}
