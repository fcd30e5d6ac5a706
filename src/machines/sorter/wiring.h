// The wires between one group of the machine and its controller: sensors in, motors out.
#pragma once

#include <stdbool.h>

enum {
    MB_MAX_GROUP_LANES = 32
};

enum {
    MB_CURTAIN_BEAMS = 10,
    MB_QUEUE_MARBLES = 8 // a queue this long outlasts the time from the feeder to the drop
};

// Every group has these light beams, each broken while a marble is in it,
enum {
    MB_BEAM_COLOR, // at the colour sensor
    MB_COMMON_BEAMS
};
// and these motors. Position 0 is at rest: a shutter closed, a pin raised, the lower finger in and
// the upper one out.
enum {
    MB_MOTOR_ROTOR, // radians
    MB_MOTOR_BELT,
    MB_COMMON_MOTORS
};

// A group of one lane has a sorting wheel.
enum {
    MB_WHEEL_POCKETS = 8, // at position 0, pocket 0 is over the trapdoor and pocket 1 comes next
    MB_SENSOR_POCKET = 2, // and this one is at the colour sensor

    MB_BEAM_UNDER_TRAPDOOR = MB_COMMON_BEAMS,
    MB_BEAM_POCKET,  // deep in the top pocket: only a marble that is well in breaks it
    MB_BEAM_CHAMBER, // through the chamber, just over the wheel
    MB_WHEEL_BEAMS,
    MB_MOTOR_TRAPDOOR = MB_COMMON_MOTORS,
    MB_WHEEL_MOTORS
};

// A wider group has a feeder, an escapement and a rail.
enum {
    MB_BEAM_TROUGH = MB_COMMON_BEAMS, // along the trough
    // Up the drop, one through the middle of each place in the queue.
    MB_BEAM_CURTAIN,
    MB_BEAM_LEVEL = MB_BEAM_CURTAIN + MB_QUEUE_MARBLES - 1,
    MB_BEAM_SEAT = MB_BEAM_CURTAIN + MB_CURTAIN_BEAMS, // under the marble on the lower finger
    MB_BEAM_GONE, // below the escapement: a marble here is out of the lower finger's way
    MB_FIXED_BEAMS,
    MB_MAX_BEAMS = MB_FIXED_BEAMS + 2 * MB_MAX_GROUP_LANES + 1
};
// Across the rail, before a lane's hole. One more follows the last hole.
#define MB_BEAM_RAIL(lane) (MB_FIXED_BEAMS + 2 * (lane))
// Across a lane's chute: a marble that reaches it is clear of the shutter.
#define MB_BEAM_MOUTH(lane) (MB_FIXED_BEAMS + 2 * (lane) + 1)

enum {
    MB_MOTOR_VIBRATOR = MB_COMMON_MOTORS, // radians of its crank
    MB_MOTOR_UPPER_FINGER,
    MB_MOTOR_LOWER_FINGER,
    MB_FIXED_MOTORS
};
#define MB_MOTOR_SHUTTER(lane) (MB_FIXED_MOTORS + 2 * (lane))
#define MB_MOTOR_PIN(lane) (MB_FIXED_MOTORS + 2 * (lane) + 1)

#define MB_BEAM_COUNT(lanes) ((lanes) == 1 ? MB_WHEEL_BEAMS : MB_BEAM_RAIL(lanes) + 1)
#define MB_MOTOR_COUNT(lanes) ((lanes) == 1 ? MB_WHEEL_MOTORS : MB_MOTOR_SHUTTER(lanes))

#define MB_UPPER_FINGER_STROKE 0.025f // m
#define MB_LOWER_FINGER_STROKE 0.066f

// All that a controller can know.
typedef struct {
    double time;
    bool broken[MB_MAX_BEAMS];
    int color;               // of the marble in MB_BEAM_COLOR, while there is one
    const double *positions; // of each motor, from its encoder
    const bool *stalled;     // each motor that a marble is holding back
} mb_readings;
