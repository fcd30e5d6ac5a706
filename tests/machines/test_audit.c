// Watches a whole bake at every step of the solver. It asks the controllers nothing, and measures
// distances with geometry of its own.
#include <string.h>

#include "machines/targets.h"

enum {
    LANES = 7,
    ROWS = 4,
    MARBLES = LANES * ROWS,
    MAX_DRIVES = 32
};

#define STEP (1.0f / MB_STEP_RATE)
#define MAX_OVERLAP (0.05f * MB_DIAMETER)
// A marble moves less in a step than its radius, less the overlap allowed. So one that is clear of
// a part at every step has not passed through it.
#define MAX_MARBLE_SPEED 10.0f

typedef struct {
    mb_vec3 positions[MARBLES], velocities[MARBLES];
    double drives[MAX_DRIVES];
    uint8_t colors[MARBLES];
    int lifts; // marbles that have come up a riser
} memory;

// The angle of (x, y), held within +-limit.
static float held_angle(float x, float y, float limit)
{
    return mb_clamp(atan2f(y, x), -limit, limit);
}

static float distance_to_ring(const mb_part *part, float x, float y, float inner)
{
    float angle = held_angle(x, y, (float)MB_PI - part->half_slot);
    float radius = mb_clamp(x * cosf(angle) + y * sinf(angle), inner, part->radius + part->wall);
    return hypotf(x - radius * cosf(angle), y - radius * sinf(angle));
}

static float distance_to_part(const mb_part *part, mb_vec3 p)
{
    if (part->shape == MB_BOX)
        return mb_length(mb_max3(mb_max3(p, -p) - part->half_size, 0));
    if (part->shape == MB_ELBOW) {
        mb_vec3 section = mb_rotate(mb_quat_about(MB_Z, -held_angle(p.x, p.y, part->half_bend)), p);
        return hypotf(
            distance_to_ring(part, section.x - part->bend_radius, section.z, part->radius),
            section.y);
    }
    float across = distance_to_ring(part, p.x, p.y, part->shape == MB_TUBE ? part->radius : 0);
    return hypotf(across, mb_max(fabsf(p.z) - part->half_length, 0));
}

static void audit_part_motion(const mb_part *part, mb_pose pose, const memory *before)
{
    mb_pose earlier = mb_part_pose(part, before->drives);
    mb_bounds local = mb_part_local_bounds(part);
    for (int i = 0; i < 8; i++) {
        mb_vec3 corner = mb_bounds_corner(local, i);
        assert_between(mb_length(mb_to_world(pose, corner) - mb_to_world(earlier, corner)), 0,
                       MB_MAX_PART_SPEED * STEP);
    }
}

// Trim is included: it is drawn, so no marble may be inside it either.
static void audit_parts(const mb_cast *cast, mb_world_view now, const memory *before,
                        float *clearances)
{
    static mb_bounds reach[512];
    assert_in_range(cast->part_count, 1, MB_COUNT(reach));
    for (int i = 0; i < cast->part_count; i++) {
        const mb_part *part = &cast->parts[i];
        mb_pose pose = mb_part_pose(part, now.drives);
        bool moved = part->motion.kind != MB_FIXED &&
                     now.drives[part->motion.drive] != before->drives[part->motion.drive];
        if (moved)
            audit_part_motion(part, pose, before);
        if (moved || now.time < 1.5 * STEP)
            reach[i] = mb_part_bounds(part, pose);
        for (int marble = 0; marble < MARBLES; marble++) {
            mb_vec3 p = now.positions[marble];
            if (p.y < reach[i].low.y - MB_DIAMETER || p.y > reach[i].high.y + MB_DIAMETER ||
                p.x < reach[i].low.x - MB_DIAMETER || p.x > reach[i].high.x + MB_DIAMETER)
                continue;
            float gap = distance_to_part(part, mb_to_local(pose, p)) - MB_RADIUS;
            if (gap < -MAX_OVERLAP)
                fail_msg("marble %d is %g m into part %d at %g s", marble, -gap, i, now.time);
            clearances[marble] = mb_min(clearances[marble], gap);
        }
    }
}

static void audit_step(const mb_sorter_run *run, memory *before)
{
    mb_world_view now = mb_world_look(run->world);
    float clearances[MARBLES];
    for (int a = 0; a < MARBLES; a++) {
        clearances[a] = MB_RADIUS;
        for (int b = 0; b < MARBLES; b++)
            if (a != b)
                clearances[a] = mb_min(
                    clearances[a], mb_length(now.positions[a] - now.positions[b]) - MB_DIAMETER);
        assert_between(clearances[a], -MAX_OVERLAP, MB_RADIUS);
    }
    audit_parts(&run->cast, now, before, clearances);

    for (int marble = 0; marble < MARBLES; marble++) {
        mb_vec3 moved = now.positions[marble] - before->positions[marble];
        mb_vec3 velocity = mb_world_velocity(run->world, marble);
        assert_between(mb_length(moved), 0, MAX_MARBLE_SPEED * STEP);
        // With nothing in reach, gravity alone moves it.
        if (clearances[marble] > 2 * MAX_MARBLE_SPEED * STEP) {
            assert_near(mb_length(velocity - before->velocities[marble] + MB_Y * MB_GRAVITY * STEP),
                        0, 1e-4);
            assert_near(mb_length(moved - velocity * STEP), 0, MB_GRAVITY * STEP * STEP);
        }
        float halfway = run->machine.groups[0].at.chamber.low.y;
        before->lifts +=
            before->positions[marble].y < halfway && now.positions[marble].y >= halfway;
        before->positions[marble] = now.positions[marble];
        before->velocities[marble] = velocity;
    }
    assert_memory_equal(run->cast.marble_colors, before->colors, MARBLES);
    memcpy(before->drives, now.drives, (size_t)run->cast.drive_count * sizeof(double));
}

static void audit_picture(const mb_sorter_run *run, const memory *end, const target *t)
{
    bool filled[MARBLES] = {0};
    for (int marble = 0; marble < MARBLES; marble++) {
        mb_vec3 p = end->positions[marble];
        long lane = lroundf(p.x / MB_LANE_PITCH + (LANES - 1) / 2.0f),
             row = lroundf(p.y / MB_DIAMETER - 0.5f);
        assert_in_range(lane, 0, LANES - 1);
        assert_in_range(row, 0, ROWS - 1);
        assert_near(p.z, 0, 0.005);
        assert_near(mb_length(mb_world_velocity(run->world, marble)), 0, 0.05);
        long cell = (ROWS - 1 - row) * LANES + lane;
        assert_false(filled[cell]);
        filled[cell] = true;
        assert_int_equal(end->colors[marble], t->cells[cell]);
    }
}

static void audit_bake(int groups)
{
    target t;
    make_target(&t, LANES, ROWS, groups, 5);
    mb_sorter_run run;
    start_run(&run, &t);
    assert_in_range(run.cast.drive_count, 1, MAX_DRIVES);
    memory seen = {0};
    memcpy(seen.positions, mb_world_look(run.world).positions, sizeof seen.positions);
    memcpy(seen.colors, run.cast.marble_colors, MARBLES);
    for (int marble = 0; marble < MARBLES; marble++)
        assert_true(seen.positions[marble].y > run.machine.groups[0].at.rotor.y);
    while (is_running(&run)) {
        mb_sorter_control(&run);
        advance(&run);
        audit_step(&run, &seen);
    }
    assert_true(seen.lifts > 5);
    audit_picture(&run, &seen, &t);
    mb_sorter_run_destroy(&run);
}

static void a_bake_is_honest_at_every_step(void **state)
{
    (void)state;
    audit_bake(2);
    audit_bake(LANES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bake_is_honest_at_every_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
