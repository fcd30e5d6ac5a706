// One group's controller. It sees only the readings of its sensors and can only set the speeds of
// its motors: nothing here can reach the world.
#pragma once

#include <stdint.h>

#include "machines/sorter/wiring.h"

// A marble rolls up at half of this, in m/s, which carries it over the riser's top bend.
#define MB_BELT_SPEED 5.6f

// A beam as the controller remembers it.
typedef struct {
    double since;   // when it last changed
    double arrival; // when a marble last came into it
    bool broken;
    bool arrived; // a marble came into it in this step
} mb_beam_state;

typedef struct {
    double back_off_to; // an angle, while backing off
    double last_free;   // when the rotor last was not held back
    bool backing_off;
    int back_offs;
} mb_rotor_control;

typedef struct {
    int colors[MB_WHEEL_POCKETS]; // of the marble in each pocket that has been read, or -1
    int next;                     // counts the pockets that have left the trapdoor
    int filled;      // the latest count of turning at which the top pocket had a marble
    bool dropping;   // the wheel stands while the trapdoor is open
    double opened;   // when
    double last_fed; // when a marble came to the sensor
} mb_wheel_control;

typedef enum {
    MB_ESCAPEMENT_WAITING,
    MB_ESCAPEMENT_GRIPPING,  // the upper finger goes in
    MB_ESCAPEMENT_RELEASING, // the lower finger is out
    MB_ESCAPEMENT_REFILLING, // and the upper one too, as the queue is slower than the lower finger
} mb_escapement_phase;

typedef struct {
    mb_escapement_phase phase;
    double phase_start;
    int on_ramp; // released, and not yet at the colour sensor
} mb_escapement_control;

enum {
    MB_REJECT = -1,
    MB_MAX_ON_RAIL = 32
};

// A marble between the colour sensor and its lane or the end of the rail.
typedef struct {
    double last_seen; // when it was read, or came to a beam
    int lane;         // or MB_REJECT
    int next_beam;    // the rail beam that it will come to next
    bool has_gate;    // its lane's gate has been opened for it
} mb_rail_marble;

typedef struct {
    const uint8_t *colors; // that it wants, from the bottom up
    int assigned, placed;
    double last_assigned; // when
} mb_lane_control;

typedef struct {
    int lane_count, rows;
    mb_beam_state beams[MB_MAX_BEAMS];
    mb_rotor_control rotor;
    mb_wheel_control wheel;
    int pockets_fed; // quarter turns asked of the feeder so far
    mb_escapement_control escapement;
    mb_lane_control lanes[MB_MAX_GROUP_LANES];
    mb_rail_marble rail[MB_MAX_ON_RAIL]; // the foremost first
    int on_rail;
    double last_read; // when
    int placed, rejects, overshoots;
} mb_controller;

// `colors` holds each lane's column in turn, and must outlive the controller.
mb_controller mb_make_controller(int lanes, int rows, const uint8_t *colors);
// Fills in a speed for each motor.
void mb_control(mb_controller *controller, const mb_readings *readings, float *speeds);
// The colour that a lane wants next, or -1 if it has been promised all that it needs.
int mb_wanted_color(const mb_controller *controller, int lane);

static inline bool mb_controller_is_done(const mb_controller *controller)
{
    return controller->placed >= controller->lane_count * controller->rows;
}

// The lane that a marble of this colour should go to, or MB_REJECT.
int mb_choose_lane(const mb_controller *controller, int color, double now);
void mb_assign_lane(mb_controller *controller, int lane, double now);

// The shortest time between two marbles that an escapement lets go, in seconds.
double mb_release_pace(int lanes);

// The parts of mb_control.
void mb_watch_rotor(mb_rotor_control *rotor, const mb_readings *readings);
void mb_back_rotor_off(mb_rotor_control *rotor, const mb_readings *readings);
void mb_control_wheel(mb_controller *controller, const mb_readings *readings, float *speeds);
void mb_control_feeder(mb_controller *controller, const mb_readings *readings, float *speeds);
void mb_control_escapement(mb_controller *controller, const mb_readings *readings, float *speeds);
void mb_control_gates(mb_controller *controller, const mb_readings *readings, float *speeds);

static inline bool mb_beam_has_been(const mb_beam_state *beam, bool broken, double seconds,
                                    double now)
{
    return beam->broken == broken && now - beam->since >= seconds;
}
