// A small scene in which every kind of thing moves or changes.
#pragma once

#include "stage.h"

// One marble rests, one spins on the spot, one bounces past them and one darts, then stops.
static inline void busy(double time, mb_instant *now)
{
    float t = (float)time;
    now->positions[0] = MB_VEC3(-0.2f, -0.3f, 0);
    now->positions[1] = MB_VEC3(-0.2f, -0.2f, 0);
    now->positions[2] = MB_VEC3(-0.09f, 0.6f * fabsf(sinf(7 * t)) - 0.3f, 0);
    now->positions[3] = MB_VEC3(0.2f, mb_clamp(8 * (1.2f - t), -0.3f, 0.9f), 0.02f);
    for (int i = 0; i < 4; i++)
        now->rotations[i] = mb_quat_about(MB_Y, i == 1 ? 3 * t : 0);
    now->drives[0] = 5 * time;
    now->leds[0] = (mb_color){(int)(t * 10) % 2 * 255, 40, 0};
}

static inline mb_recording *record_busy(const char *folder)
{
    mb_part parts[] = {
        stage_box(MB_WALNUT, MB_VEC3(0, 0, -0.08f), MB_VEC3(0.4f, 0.5f, 0.02f)),
        stage_box(MB_GLASS, MB_VEC3(0, -0.2f, 0.1f), MB_VEC3(0.3f, 0.2f, 0.005f)),
        stage_box(MB_LED, MB_VEC3(-0.25f, 0.3f, 0), MB_VEC3(0.03f, 0.03f, 0.005f)),
        stage_box(MB_BRASS, MB_VEC3(0.1f, 0.3f, 0), MB_VEC3(0.1f, 0.01f, 0.04f)),
        {.shape = MB_ELBOW,
         .material = MB_GLASS,
         .pose = {0, MB_NO_ROTATION},
         .radius = 0.055f,
         .wall = 0.005f,
         .half_slot = 1,
         .bend_radius = 0.2f,
         .half_bend = 0.5f,
         .motion = {.kind = MB_CRANK, .axis = {0, 0.02f, 0}, .gear = 3}},
    };
    parts[3].motion = (mb_motion){MB_Z, parts[3].pose.position, MB_SPIN, 0, 1};
    mb_landmark landmarks[] = {{{{-0.4f, -0.5f, -0.1f}, {0.4f, 0.5f, 0.1f}}, "machine"},
                               {{{-0.3f, -0.4f, -0.1f}, {0.3f, 0, 0.1f}}, "picture"}};
    mb_cast cast = {.marble_count = 4,
                    .part_count = MB_COUNT(parts),
                    .drive_count = 1,
                    .led_count = 1,
                    .landmark_count = 2,
                    .palette = {2, {{220, 60, 30}, {240, 240, 240}}},
                    .marble_colors = (uint8_t[]){0, 1, 0, 1},
                    .parts = parts,
                    .landmarks = landmarks};
    return record_stage(folder, cast, busy, 1.5);
}

// Head on to all of it, on the simulation's own clock.
static inline mb_camera steady_camera(void)
{
    return (mb_camera){.clock = {.fps = 30}, .shots = {{.height = 1.05f}}, .count = 1};
}
