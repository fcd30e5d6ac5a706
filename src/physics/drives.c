// Motors, and the motion that they give to parts.
#include <string.h>

#include "physics/state.h"

static bool is_blocked(const mb_world *world, int drive, float speed)
{
    int ways = 0;
    for (int i = 0; i < world->shard_count; i++)
        ways |= world->shards[i].blocked[drive];
    return speed != 0 && (ways & (speed > 0 ? MB_FORWARD : MB_BACKWARD));
}

static void run_motor(mb_world *world, int drive, float wanted)
{
    mb_motor *motor = &world->motors[drive];
    float speed = mb_clamp(wanted, -motor->max_speed, motor->max_speed);
    world->stalled[drive] = motor->drive.stall_force > 0 && is_blocked(world, drive, speed);
    double now = world->drive_positions[drive];
    double next = world->stalled[drive] ? now : now + (double)speed / MB_STEP_RATE;
    if (motor->drive.stroke > 0)
        next = fmin(fmax(next, 0), motor->drive.stroke);
    world->next_drive_positions[drive] = next;
    motor->changed = motor->speed != 0 || next != now;
    motor->speed = (float)((next - now) * MB_STEP_RATE);
}

void mb_move_collider(const mb_world *world, mb_collider *collider)
{
    const mb_part *part = &collider->part;
    const mb_motion *motion = &part->motion;
    const mb_motor *motor = &world->motors[motion->drive];
    collider->last_travel = collider->travel;
    if (!motor->changed)
        return;
    mb_vec3 geared = motion->axis * (motion->gear * motor->speed);
    if (motion->kind == MB_BELT) {
        collider->belt_velocity = geared;
        return;
    }
    mb_place_collider(collider, mb_part_pose(part, world->drive_positions));
    collider->travel = collider->lever * fabsf(motor->speed) * MB_STEP_SECONDS;
    if (motion->kind == MB_SPIN) {
        collider->spin = geared;
    } else if (motion->kind == MB_SLIDE) {
        collider->velocity = geared;
    } else {
        mb_vec3 next = mb_part_pose(part, world->next_drive_positions).position;
        collider->velocity = (next - collider->origin) * (float)MB_STEP_RATE;
    }
}

void mb_start_drives(mb_world *world, const float *speeds)
{
    for (int drive = 0; drive < world->drive_count; drive++)
        run_motor(world, drive, speeds[drive]);
}

void mb_finish_drives(mb_world *world)
{
    memcpy(world->drive_positions, world->next_drive_positions,
           (size_t)world->drive_count * sizeof(double));
}
