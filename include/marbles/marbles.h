// Equal spheres against each other and against fixed or motor-driven parts.
//
// Units are metres, seconds and radians, and gravity pulls toward -y. In an option, zero means the
// default. Once a world exists its only input is the speed of its motors: no call sets a marble's
// position or velocity. The same options and speeds give the same bits on any number of workers.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MARBLES_STEP_RATE = 480, // steps a second
    MARBLES_MAX_MARBLES = 1000000,
    MARBLES_MAX_PARTS = 10000,
    MARBLES_MAX_MOTORS = 10000,
    MARBLES_MAX_SURFACES = 8,
    MARBLES_MAX_WORKERS = 1024,
};

typedef struct {
    float x, y, z;
} marbles_vec3;

// A rotation. As an option it may have any length, and all zeros mean none.
typedef struct {
    float x, y, z, w;
} marbles_quat;

// How a marble behaves against something. These values are taken as they are, zero included.
typedef struct {
    float friction;           // 0 to 2
    float restitution;        // 0 to 1, of impacts above 1 m/s
    float rolling_resistance; // 0 to 1: the largest torque, over normal force times radius
} marbles_surface;

typedef enum {
    MARBLES_BOX,      // from -half_size to +half_size
    MARBLES_CYLINDER, // solid, along its own z
    MARBLES_TUBE,     // hollow, along its own z
} marbles_shape;

// How a part follows the position of its motor, which starts at 0.
typedef enum {
    MARBLES_FIXED,
    MARBLES_SLIDE, // moves by position * axis
    MARBLES_SPIN,  // turns by position radians about the axis through the pivot
    MARBLES_CRANK, // moves by sin(position) * axis
    MARBLES_BELT,  // stays in place while its surface runs by position * axis
} marbles_motion;

typedef struct {
    marbles_shape shape;
    marbles_vec3 position; // of its middle
    marbles_quat rotation;
    marbles_vec3 half_size; // box
    float radius;           // cylinder; the bore of a tube
    float half_length;      // cylinder, tube
    float wall;             // tube: thickness, outward from the bore
    int surface;            // an index into the surfaces; 0 is the marbles' own
    marbles_motion motion;
    int motor;                // an index into the motors, unless the part is fixed
    marbles_vec3 axis, pivot; // in world space
} marbles_part;

typedef struct {
    float stroke; // it runs between end stops at 0 and here; 0 for none, but a slide needs them
    bool stalls;  // it stops rather than crush a marble
} marbles_motor;

// The arrays are copied.
typedef struct {
    int marble_count;
    const marbles_vec3 *positions;
    const marbles_vec3 *velocities; // up to 30 m/s; NULL for all at rest
    float radius;                   // 0.005 to 1; 0 for 0.05
    int part_count;
    const marbles_part *parts;
    int motor_count;
    const marbles_motor *motors;
    int surface_count;               // 0 for one, of {0.12, 0.3, 0.004}
    const marbles_surface *surfaces; // the first is also that of marble against marble
    int workers;                     // threads; 0 for every core
} marbles_options;

// A call that fails says why here, unless it was given NULL.
typedef struct {
    bool bad_input; // the call or its files must change; otherwise the work itself failed
    char message[2048];
} marbles_error;

typedef struct {
    marbles_vec3 position;
    marbles_quat rotation;
} marbles_pose;

typedef struct {
    marbles_pose pose;
    marbles_vec3 velocity, spin;
} marbles_marble;

typedef struct {
    double time;
    float overlap; // the deepest as the latest step began, as a share of a diameter
} marbles_status;

typedef struct marbles_world marbles_world;

// NULL if an option is wrong or memory runs out.
marbles_world *marbles_create(const marbles_options *options, marbles_error *error);
// Accepts NULL.
void marbles_destroy(marbles_world *world);

// Advances by 1 / MARBLES_STEP_RATE s. `motor_speeds` has a speed for each motor, or is NULL for
// all still; each is capped so that no point of a part passes 10 m/s. A speed that is not finite is
// refused and changes nothing. After any other failure, every later step fails too.
bool marbles_step(marbles_world *world, const float *motor_speeds, marbles_error *error);

marbles_status marbles_get_status(const marbles_world *world);
// Marbles and parts keep the order of the options. These are false for an index out of range.
bool marbles_get_marble(const marbles_world *world, int index, marbles_marble *marble);
bool marbles_get_part(const marbles_world *world, int index, marbles_pose *pose);

#ifdef __cplusplus
}
#endif
