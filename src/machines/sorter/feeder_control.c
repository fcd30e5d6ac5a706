// Turns the feeder a pocket at a time, while the queue is short and the trough is empty.
// Times are seconds.
#include <math.h>

#include "base/trig.h"
#include "machines/sorter/controller.h"

#define QUARTER_TURN (MB_PI / 2)
#define ROTOR_SPEED ((float)(0.75 * 2 * MB_PI))
#define VIBRATOR_SPEED ((float)(15 * 2 * MB_PI))
#define START_TIME 0.8   // the marbles have settled in the funnel
#define QUEUE_TIME 0.08  // longer in the level beam than a marble that only falls past
#define TROUGH_TIME 0.05 // longer out of the trough's beam than a marble that bounces
#define CHOKE_TIME 1.2   // longer than a pocket of marbles takes to leave the trough
#define EMPTY_CYCLE 4.0  // of turning and resting, while nothing comes out
#define EMPTY_REST 0.8

static bool trough_is_ready(const mb_beam_state *trough, double now)
{
    // Vanes that never stop can bat a lone marble from one to the next for ever.
    bool resting = fmod(now - trough->since, EMPTY_CYCLE) > EMPTY_CYCLE - EMPTY_REST;
    return mb_beam_has_been(trough, false, TROUGH_TIME, now) && !resting;
}

// In bursts, since steady shaking can keep one marble riding on another.
static bool trough_needs_shaking(const mb_beam_state *trough, double now)
{
    return mb_beam_has_been(trough, true, CHOKE_TIME, now) &&
           fmod(now - trough->since, CHOKE_TIME) < CHOKE_TIME / 4;
}

void mb_control_feeder(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    const mb_beam_state *trough = &controller->beams[MB_BEAM_TROUGH];
    double now = readings->time;
    bool wants_marbles =
        now >= START_TIME && !mb_controller_is_done(controller) &&
        !mb_beam_has_been(&controller->beams[MB_BEAM_LEVEL], true, QUEUE_TIME, now);
    bool turning = controller->rotor.backing_off ||
                   readings->positions[MB_MOTOR_ROTOR] < controller->pockets_fed * QUARTER_TURN;
    if (!turning && wants_marbles && trough_is_ready(trough, now)) {
        controller->pockets_fed++;
        turning = true;
    }
    mb_watch_rotor(&controller->rotor, readings);
    speeds[MB_MOTOR_ROTOR] = !turning                        ? 0
                             : controller->rotor.backing_off ? -ROTOR_SPEED
                                                             : ROTOR_SPEED;
    bool shaking = turning || (wants_marbles && trough_needs_shaking(trough, now));
    speeds[MB_MOTOR_VIBRATOR] = shaking ? VIBRATOR_SPEED : 0;
}
