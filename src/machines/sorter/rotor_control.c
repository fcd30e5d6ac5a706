// Backs a rotor off when a marble holds it.
#include "base/trig.h"
#include "machines/sorter/controller.h"

#define JAM_TIME 0.03 // s; longer than a knock from the marbles above holds the rotor
// Frees a marble caught between a vane and the closing lip. The distance varies, because after the
// same one each time the marbles can fall back into the same jam.
#define BACK_OFF MB_DEGREES(20)
#define BACK_OFF_SIZES 3

void mb_back_rotor_off(mb_rotor_control *rotor, const mb_readings *readings)
{
    rotor->backing_off = true;
    rotor->back_off_to =
        readings->positions[MB_MOTOR_ROTOR] - BACK_OFF * (1 + rotor->back_offs++ % BACK_OFF_SIZES);
}

void mb_watch_rotor(mb_rotor_control *rotor, const mb_readings *readings)
{
    if (!readings->stalled[MB_MOTOR_ROTOR])
        rotor->last_free = readings->time;
    bool jammed = readings->time - rotor->last_free >= JAM_TIME;
    if (jammed)
        rotor->last_free = readings->time;
    if (rotor->backing_off)
        rotor->backing_off = !jammed && readings->positions[MB_MOTOR_ROTOR] > rotor->back_off_to;
    else if (jammed)
        mb_back_rotor_off(rotor, readings);
}
