// The baked files: everything that was simulated, to be sampled at any time.
#pragma once

#include <stddef.h>

#include "base/color.h"
#include "base/error.h"
#include "base/part.h"
#include "base/rub.h"

// A place that the machine names for the camera. "machine" is all of it and "picture" is its
// result; the camera visits any others in their order.
typedef struct {
    mb_bounds bounds;
    char name[32];
} mb_landmark;

// All that is fixed before the first step, but for the colours of a painted run.
typedef struct {
    int step_rate; // solver steps a second
    float marble_radius;
    int marble_count, part_count, drive_count, led_count, landmark_count;
    mb_palette palette;
    bool painted; // the colours were chosen after the run, by where the marbles went
    const uint8_t *marble_colors; // palette indices
    const mb_part *parts;
    const mb_landmark *landmarks;
} mb_cast;

// All that changes, at one instant. The arrays have the cast's counts.
typedef struct {
    mb_vec3 *positions;
    mb_quat *rotations;
    double *drives;
    mb_color *leds; // black is off
} mb_instant;

// The same, read-only.
typedef struct {
    const mb_vec3 *positions;
    const mb_quat *rotations;
    const double *drives;
    const mb_color *leds;
} mb_instant_view;

// Each of these, for each marble, drive or LED, is stored as keys of its own.
typedef enum {
    MB_POSITIONS, // trajectory.bin
    MB_ROTATIONS,
    MB_DRIVES, // kinematics.bin
    MB_LEDS,
    MB_TRACK_KINDS,
} mb_track_kind;

// The most that any point of a part moves, in metres, for one unit of its drive.
float mb_part_reach(const mb_part *part);

typedef struct mb_recorder mb_recorder;

// Writes the cast into an existing folder before it returns, colours included unless it is painted.
mb_recorder *mb_recorder_create(const char *folder, const mb_cast *cast, mb_error *error);
// Call once for time 0, then after every step with that step's hits, all at the step's end time.
bool mb_recorder_add(mb_recorder *recorder, mb_instant_view instant, const mb_hit *hits,
                     int hit_count, mb_error *error);
// The rubs of the step that was added last. Each stands for 1 / MB_RUB_RATE seconds.
bool mb_recorder_add_rubs(mb_recorder *recorder, const mb_rub *rubs, int count, mb_error *error);
// Gives a painted cast its colours, which it needs before it can be finished. Any other is refused.
bool mb_recorder_paint(mb_recorder *recorder, const uint8_t *marble_colors, mb_error *error);
bool mb_recorder_finish(mb_recorder *recorder, mb_error *error);
// Threads to fit keys with; one until this is called. The files do not depend on it.
void mb_recorder_use_workers(mb_recorder *recorder, int workers);
void mb_recorder_destroy(mb_recorder *recorder);

typedef struct mb_recording mb_recording;

mb_recording *mb_recording_open(const char *folder, mb_error *error);
void mb_recording_close(mb_recording *recording);
const mb_cast *mb_recording_cast(const mb_recording *recording);
double mb_recording_duration(const mb_recording *recording);
// Both in order of time.
const mb_hit *mb_recording_hits(const mb_recording *recording, size_t *count);
const mb_rub *mb_recording_rubs(const mb_recording *recording, size_t *count);
// NULL if the machine left no landmark of that name.
const mb_landmark *mb_recording_landmark(const mb_recording *recording, const char *name);

// Times outside the recording give its first or last instant. Whatever rests gives the same bits
// for as long as it rests. Threads may sample one recording at once.
mb_vec3 mb_recording_position(const mb_recording *recording, int marble, double time);
mb_pose mb_recording_marble(const mb_recording *recording, int marble, double time);
double mb_recording_drive(const mb_recording *recording, int drive, double time);
mb_color mb_recording_led(const mb_recording *recording, int led, double time);
// Every drive and LED.
void mb_recording_sample_parts(const mb_recording *recording, double time, mb_instant *instant);
// The time of a track's first key after `time`, or INFINITY. Up to then an LED keeps its colour,
// and anything else changes evenly.
double mb_recording_next_key(const mb_recording *recording, mb_track_kind kind, int index,
                             double time);
// Gives each key of a marble's position (in xyz) or rotation that is between two times.
typedef void mb_key_visitor(void *context, double time, mb_quat value);
void mb_recording_visit_keys(const mb_recording *recording, mb_track_kind kind, int marble,
                             double from, double to, mb_key_visitor *visit, void *context);

bool mb_instant_create(mb_instant *instant, const mb_cast *cast, mb_error *error);
void mb_instant_destroy(mb_instant *instant);
