// A run given by formulas, with each kind of motion that a machine has.
#pragma once

#include "base/array.h"
#include "recording/recording.h"
#include "scratch.h"

enum {
    RATE = 480
};
enum {
    BOUNCING,
    VIBRATING,
    SPINNING,
    STOPPING,
    RESTING,
    MARBLES
};
enum {
    SLIDE,
    WHEEL,
    CRANK,
    BELT,
    DRIVES
};

static const float diameter = 0.1f;
// The stopping marble and the slide move between these times and rest otherwise.
static const double set_off = 1.0, marble_stops = 1.6, slide_stops = 1.04;

static inline double ramp(double time, double end)
{
    return fmin(fmax((time - set_off) / (end - set_off), 0), 1);
}

static inline mb_pose true_marble(int marble, double time)
{
    mb_vec3 slanted = mb_normalize(MB_VEC3(1, 2, 3));
    float jitter = 2e-6f * (float)sin(time * 1234);
    switch (marble) {
    case BOUNCING: { // lands at 8 m/s, on a step
        double flight = fmod(time, 1.625);
        return (mb_pose){MB_VEC3(time, 4.905 * flight * (1.625 - flight), -3),
                         mb_quat_about(MB_Z, 30 * flight * (1.625 - flight))};
    }
    case VIBRATING:
        return (mb_pose){MB_VEC3(1, 7 + 0.004 * sin(2 * MB_PI * 15 * time), 0), MB_NO_ROTATION};
    case SPINNING: { // about an axis that wanders, with a sign that keeps flipping
        mb_quat spin =
            mb_quat_mul(mb_quat_about(MB_Y, 5 * time), mb_quat_about(slanted, 150 * time));
        return (mb_pose){MB_VEC3(cos(7 * time), 1, sin(7 * time)), spin.w < 0 ? -spin : spin};
    }
    case STOPPING:
        return (mb_pose){MB_VEC3(0.1234 * ramp(time, marble_stops), 0.05f + jitter, 0),
                         mb_quat_about(MB_Z, -2.468 * ramp(time, marble_stops))};
    default: // halfway between two quanta, where jitter changes the rounding
        return (mb_pose){MB_VEC3(0.5f, 0.5f, 0.5f) * diameter / 256 + jitter,
                         mb_quat_about(slanted, 1 + jitter)};
    }
}

static inline double true_drive(int drive, double time)
{
    const double positions[DRIVES] = {0.12 * ramp(time, slide_stops), 9000 + 6 * fmin(time, 2.2),
                                      20000 + 2 * MB_PI * 15 * time, 500 - 1.5 * time};
    return positions[drive];
}

static inline mb_color true_led(int step)
{
    return step / 123 % 2 ? (mb_color){255, (uint8_t)(step / 123), 7} : (mb_color){0};
}

// Two on every seventh step.
static inline mb_hit true_hit(int index)
{
    int step = index / 2 * 7 + 7;
    return (mb_hit){.position = true_marble(index % MARBLES, (double)step / RATE).position,
                    .time = (double)step / RATE,
                    .speed = MB_HIT_SPEED + 0.021f * (float)index,
                    .materials = {MB_MARBLE, (mb_material)(index % MB_MATERIAL_COUNT)}};
}

// One on every twentieth step.
static inline mb_rub true_rub(int index)
{
    double time = 20.0 * index / RATE;
    return (mb_rub){true_marble(BOUNCING, time).position, time, 0.1f + 0.07f * (float)index,
                    0.02f + 0.3f * (float)index, (mb_material)(index % MB_MATERIAL_COUNT)};
}

static inline mb_cast sample_cast(void)
{
    static const uint8_t colors[MARBLES] = {1, 0, 1, 1, 0};
    static const mb_landmark landmarks[] = {{{{-1, -2, -3}, {4, 5, 6}}, "rail"}};
    static const mb_part parts[] = {
        {.pose.rotation = {0, 0, 0, 1},
         .motion = {.kind = MB_SLIDE, .drive = SLIDE, .gear = 1, .axis = {1, 0, 0}}},
        {.pose = {{2, 1, 0}, {0, 0, 0, 1}},
         .half_size = {0.5f, 0.1f, 0.2f},
         .motion = {{0, 0, 1}, {1, 1, 0}, MB_SPIN, WHEEL, -2}},
        {.pose.rotation = {0, 0, 0, 1}, .motion = {{0, 0.004f, 0}, {0, 0, 0}, MB_CRANK, CRANK, 1}},
        {.pose.rotation = {0, 0, 0, 1}, .motion = {{0, 1, 0}, {0, 0, 0}, MB_BELT, BELT, 1}},
        {.pose = {{1, 2, 3}, {0.1f, 0.5f, 0.7f, -0.5f}},
         .shape = MB_ELBOW,
         .material = MB_LED,
         .radius = 1,
         .half_length = 2,
         .wall = 3,
         .half_slot = 4,
         .bend_radius = 5,
         .half_bend = 6,
         .led = 1,
         .trim = true},
    };
    return (mb_cast){.step_rate = RATE,
                     .marble_radius = diameter / 2,
                     .marble_count = MARBLES,
                     .part_count = MB_COUNT(parts),
                     .drive_count = DRIVES,
                     .led_count = 2,
                     .landmark_count = 1,
                     .palette = {2, {{255, 128, 0}, {1, 2, 171}}},
                     .marble_colors = colors,
                     .parts = parts,
                     .landmarks = landmarks};
}

static inline void record_sample_run(const char *folder, int steps)
{
    mb_error error;
    mb_cast cast = sample_cast();
    mb_recorder *recorder = mb_recorder_create(folder, &cast, &error);
    assert_ok(recorder, error);
    for (int step = 0; step <= steps; step++) {
        mb_vec3 positions[MARBLES];
        mb_quat rotations[MARBLES];
        double drives[DRIVES];
        for (int i = 0; i < MARBLES; i++) {
            mb_pose pose = true_marble(i, (double)step / RATE);
            positions[i] = pose.position;
            rotations[i] = pose.rotation;
        }
        for (int i = 0; i < DRIVES; i++)
            drives[i] = true_drive(i, (double)step / RATE);
        mb_color leds[] = {{9, 8, 7}, true_led(step)};
        int hit_count = step > 0 && step % 7 == 0 ? 2 : 0;
        int pair = MAX(step / 7 - 1, 0);
        mb_hit hits[] = {true_hit(2 * pair), true_hit(2 * pair + 1)};
        assert_ok(mb_recorder_add(recorder, (mb_instant_view){positions, rotations, drives, leds},
                                  hits, hit_count, &error),
                  error);
        mb_rub rub = true_rub(step / 20);
        assert_ok(mb_recorder_add_rubs(recorder, &rub, step % 20 == 0, &error), error);
    }
    assert_ok(mb_recorder_finish(recorder, &error), error);
    mb_recorder_destroy(recorder);
}

static inline mb_recording *open_sample_run(const char *folder, int steps)
{
    record_sample_run(folder, steps);
    mb_error error;
    mb_recording *recording = mb_recording_open(folder, &error);
    assert_ok(recording, error);
    return recording;
}
