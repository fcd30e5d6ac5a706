// Lets one marble at a time onto the ramp. Times are seconds.
#include "machines/sorter/controller.h"

#define PACE 0.25           // a gate can open, take its marble and close in this time
#define PACE_PER_LANE 0.004 // on a long rail, a quick marble gains on a slow one
#define RELEASE_TIME 0.14   // from the start of a release until the marble is gone
#define RAMP_TIME 1.0       // with nothing at the sensor for this long, the ramp is empty
#define SEATED_TIME 0.006   // longer in a seat's beam than a marble that bounces off
#define GRIP_TIMEOUT 0.05   // the upper finger has met a marble's side; it lets go and tries again

#define UPPER_SPEED 2.0f // m/s
#define LOWER_SPEED 4.0f
#define MAX_ON_RAMP 3
#define QUEUED_TIME 0.04   // longer in a beam of the curtain than a marble that falls past
#define FLICKER_TIME 0.005 // longer than a marble is between two beams of the curtain

// A marble that lands on the queue just as the first is let go would knock that one out early and
// fast, into the marble ahead on the rail. The upper finger must not meet a falling marble either.
static bool marble_is_landing(const mb_controller *controller, int first_place, double now)
{
    const mb_beam_state *curtain = &controller->beams[MB_BEAM_CURTAIN];
    int top = first_place;
    while (top < MB_CURTAIN_BEAMS && mb_beam_has_been(&curtain[top], true, QUEUED_TIME, now))
        top++;
    // As far as a marble falls while the first gets clear; onto a short queue it falls faster.
    int landing_places = 5 - top / 3;
    for (int place = top; place < top + landing_places && place < MB_CURTAIN_BEAMS; place++)
        if (!mb_beam_has_been(&curtain[place], false, FLICKER_TIME, now))
            return true;
    return false;
}

double mb_release_pace(int lanes)
{
    return PACE + PACE_PER_LANE * lanes;
}

static bool may_release(const mb_controller *controller, double now)
{
    const mb_escapement_control *escapement = &controller->escapement;
    return now - escapement->phase_start >=
               mb_release_pace(controller->lane_count) - RELEASE_TIME &&
           escapement->on_ramp <= MAX_ON_RAMP &&
           mb_beam_has_been(&controller->beams[MB_BEAM_SEAT], true, SEATED_TIME, now) &&
           !marble_is_landing(controller, 0, now);
}

static mb_escapement_phase next_phase(const mb_controller *controller, const mb_readings *readings)
{
    mb_escapement_phase phase = controller->escapement.phase;
    double elapsed = readings->time - controller->escapement.phase_start;
    switch (phase) {
    case MB_ESCAPEMENT_WAITING:
        return may_release(controller, readings->time) ? MB_ESCAPEMENT_GRIPPING : phase;
    case MB_ESCAPEMENT_GRIPPING:
        if (readings->positions[MB_MOTOR_UPPER_FINGER] >= 0.9 * MB_UPPER_FINGER_STROKE)
            return MB_ESCAPEMENT_RELEASING;
        return elapsed >= GRIP_TIMEOUT ? MB_ESCAPEMENT_WAITING : phase;
    default:
        if (controller->beams[MB_BEAM_GONE].broken)
            return MB_ESCAPEMENT_WAITING;
        bool half_gone = !controller->beams[MB_BEAM_CURTAIN].broken;
        return half_gone && !marble_is_landing(controller, 1, readings->time)
                   ? MB_ESCAPEMENT_REFILLING
                   : phase;
    }
}

void mb_control_escapement(mb_controller *controller, const mb_readings *readings, float *speeds)
{
    mb_escapement_control *escapement = &controller->escapement;
    if (controller->beams[MB_BEAM_COLOR].arrived && escapement->on_ramp > 0)
        escapement->on_ramp--;
    if (readings->time - escapement->phase_start >= RAMP_TIME &&
        mb_beam_has_been(&controller->beams[MB_BEAM_COLOR], false, RAMP_TIME, readings->time))
        escapement->on_ramp = 0;
    mb_escapement_phase phase = next_phase(controller, readings);
    if (phase != escapement->phase) {
        escapement->on_ramp += phase == MB_ESCAPEMENT_RELEASING;
        escapement->phase = phase;
        escapement->phase_start = readings->time;
    }
    bool upper_in = phase == MB_ESCAPEMENT_GRIPPING || phase == MB_ESCAPEMENT_RELEASING;
    bool lower_out = phase == MB_ESCAPEMENT_RELEASING || phase == MB_ESCAPEMENT_REFILLING;
    speeds[MB_MOTOR_UPPER_FINGER] = upper_in ? UPPER_SPEED : -UPPER_SPEED;
    speeds[MB_MOTOR_LOWER_FINGER] = lower_out ? LOWER_SPEED : -LOWER_SPEED;
}
