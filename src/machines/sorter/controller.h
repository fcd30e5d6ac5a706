// One group's controller. It sees only the readings of its sensors and can only set the speeds of
// its motors: nothing here can reach the world.
#pragma once

#include <stdint.h>

#include "machines/sorter/wiring.h"

// A beam as the controller remembers it.
typedef struct {
    double since;   // when it last changed
    double arrival; // when a marble last came into it
    bool broken;
    bool arrived; // a marble came into it in this step
} mb_beam_state;

typedef struct {
    int pockets;        // quarter turns asked for so far
    double back_off_to; // an angle, while backing off
    double last_free;   // when the rotor last was not held back
    bool backing_off;
} mb_feeder_control;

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
    int lane;      // or MB_REJECT
    int next_beam; // the rail beam that it will come to next
    bool has_gate; // its lane's gate has been opened for it
} mb_rail_marble;

typedef struct {
    const uint8_t *colors; // that it wants, from the bottom up
    int assigned, placed;
    double last_assigned; // when
} mb_lane_control;

typedef struct {
    int lane_count, rows;
    mb_beam_state beams[MB_MAX_BEAMS];
    mb_feeder_control feeder;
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

// The parts of mb_control.
void mb_control_feeder(mb_controller *controller, const mb_readings *readings, float *speeds);
void mb_control_escapement(mb_controller *controller, const mb_readings *readings, float *speeds);
void mb_control_gates(mb_controller *controller, const mb_readings *readings, float *speeds);

static inline bool mb_beam_has_been(const mb_beam_state *beam, bool broken, double seconds,
                                    double now)
{
    return beam->broken == broken && now - beam->since >= seconds;
}
