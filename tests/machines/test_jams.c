// A small scene for each jam. Where its cure can be taken away, the scene shows the jam too.
#include "machines/targets.h"

// Changes what the controller of the only group has asked of its motors.
typedef void fault(float *speeds);

typedef struct {
    int lanes, rows, colors;
    uint64_t seed;
    double seconds;
} trial;

typedef struct {
    bool jammed; // nothing happened for several seconds
    int back_offs;
} outcome;

static outcome try_run(trial scene, fault *spoil)
{
    target t;
    make_target(&t, scene.lanes, scene.rows, 1, scene.colors);
    t.options.seed = scene.seed;
    mb_sorter_run run;
    for (start_run(&run, &t); is_running(&run) && mb_world_look(run.world).time < scene.seconds;
         advance(&run)) {
        mb_sorter_control(&run);
        if (spoil)
            spoil(run.speeds);
    }
    outcome seen = {mb_world_look(run.world).time - run.last_progress > 5,
                    run.controllers[0].rotor.back_offs};
    mb_sorter_run_destroy(&run);
    return seen;
}

static void never_backs_off(float *speeds)
{
    speeds[MB_MOTOR_ROTOR] = fabsf(speeds[MB_MOTOR_ROTOR]);
}

static void never_creeps(float *speeds)
{
    if (speeds[MB_MOTOR_ROTOR] > 2)
        speeds[MB_MOTOR_ROTOR] = 6;
}

static void never_vibrates(float *speeds)
{
    speeds[MB_MOTOR_VIBRATOR] = 0;
}

// Jams come by chance, so seeds are tried until the fault jams one. That one must run without it.
static void assert_cure_is_needed(trial scene, fault *spoil)
{
    for (scene.seed = 1; !try_run(scene, spoil).jammed; scene.seed++)
        assert_in_range(scene.seed, 1, 40);
    assert_false(try_run(scene, NULL).jammed);
}

static void a_wheel_backs_off_a_pinched_marble(void **state)
{
    (void)state;
    assert_cure_is_needed((trial){1, 24, 3, .seconds = 30}, never_backs_off);
}

static void a_feeder_backs_off_a_pinched_marble(void **state)
{
    (void)state;
    assert_cure_is_needed((trial){4, 10, 1, .seconds = 15}, never_backs_off);
}

static void vibration_breaks_an_arch(void **state)
{
    (void)state;
    assert_cure_is_needed((trial){10, 6, 1, .seconds = 11}, never_vibrates);
}

static void a_wheel_turns_under_the_tallest_heap(void **state)
{
    (void)state;
    assert_in_range(try_run((trial){1, MB_SORTER_MAX_ROWS, 12, 1, 10}, NULL).back_offs, 0, 4);
}

static void a_wheel_that_creeps_while_empty_seldom_pinches(void **state)
{
    (void)state;
    trial scene = {1, 40, 12, 1, 25};
    assert_true(try_run(scene, never_creeps).back_offs > 3 * (try_run(scene, NULL).back_offs + 1));
}

enum {
    MAX_PLACED = 5
};

typedef struct {
    mb_vec3 positions[MAX_PLACED], velocities[MAX_PLACED];
} placing;

// A rail's machine for as many marbles as it has lanes. Its world comes from `place`.
static void build_rail(mb_sorter_run *run, target *t, int marbles)
{
    make_target(t, marbles, 1, 1, 1);
    start_run(run, t);
    mb_world_destroy(run->world);
}

static void place(mb_sorter_run *run, const placing *marbles)
{
    const mb_assembly *assembly = &run->machine.assembly;
    mb_error error;
    run->world = mb_world_create(&(mb_world_options){.positions = marbles->positions,
                                                     .velocities = marbles->velocities,
                                                     .beams = assembly->beams.items,
                                                     .parts = assembly->parts.items,
                                                     .drives = assembly->drives.items,
                                                     .surfaces = mb_sorter_surfaces,
                                                     .marble_count = run->cast.marble_count,
                                                     .part_count = assembly->parts.count,
                                                     .drive_count = assembly->drives.count,
                                                     .beam_count = assembly->beams.count,
                                                     .marble_radius = MB_RADIUS,
                                                     .workers = 1},
                                 &error);
    assert_non_null(run->world);
}

static void run_until_broken(mb_sorter_run *run, int beam, double seconds)
{
    while (mb_world_look(run->world).in_beams[beam] < 0 &&
           mb_world_look(run->world).time < seconds) {
        mb_sorter_control(run);
        advance(run);
    }
}

static bool trough_clears(bool with_knocker)
{
    target t;
    mb_sorter_run run;
    build_rail(&run, &t, 5);
    mb_assembly *assembly = &run.machine.assembly;
    for (mb_part *part = assembly->parts.items;
         part < assembly->parts.items + assembly->parts.count; part++)
        if (!with_knocker && part->motion.kind == MB_CRANK && part->motion.axis.x != 0)
            part->motion.kind = MB_FIXED;
    // From the rotor: two have come down the side of the V, and three lie along its bottom.
    placing marbles = {{{-0.2145f, -0.368f, -0.064f},
                        {-0.121f, -0.328f, -0.062f},
                        {-0.147f, -0.41f, 0},
                        {-0.05f, -0.365f, 0},
                        {0.045f, -0.318f, 0}},
                       {0}};
    for (int i = 0; i < 5; i++)
        marbles.positions[i] += run.machine.groups[0].at.rotor;
    place(&run, &marbles);
    for (; mb_world_look(run.world).time < 4; advance(&run))
        mb_sorter_control(&run);
    bool cleared = mb_world_look(run.world).in_beams[MB_BEAM_TROUGH] < 0;
    mb_sorter_run_destroy(&run);
    return cleared;
}

static void a_knock_clears_a_wedge_in_the_trough(void **state)
{
    (void)state;
    assert_false(trough_clears(false));
    assert_true(trough_clears(true));
}

// Of the released marble as it leaves the escapement, when another falls from `height` above it.
static float release_speed(float height, bool with_curtain)
{
    target t;
    mb_sorter_run run;
    build_rail(&run, &t, 2);
    for (int beam = 1; !with_curtain && beam < MB_CURTAIN_BEAMS; beam++)
        run.machine.assembly.beams.items[MB_BEAM_CURTAIN + beam] = (mb_beam){-MB_Y, -2 * MB_Y};
    mb_vec3 seated = run.machine.groups[0].at.seat + MB_Y * MB_RADIUS;
    place(&run, &(placing){{seated, seated + MB_Y * height}, {0, -3.5f * MB_Y}});
    run.controllers[0].escapement.phase_start = -1;
    run_until_broken(&run, MB_BEAM_GONE, 2);
    assert_int_equal(mb_world_look(run.world).in_beams[MB_BEAM_GONE], 0);
    float speed = mb_length(mb_world_velocity(run.world, 0));
    mb_sorter_run_destroy(&run);
    return speed;
}

static void a_landing_marble_does_not_knock_the_released_one_out(void **state)
{
    (void)state;
    float fastest = 0, fastest_blind = 0;
    for (int height = 2; height <= 7; height++) {
        fastest = mb_max(fastest, release_speed((float)height * MB_DIAMETER, true));
        fastest_blind = mb_max(fastest_blind, release_speed((float)height * MB_DIAMETER, false));
    }
    assert_between(fastest, 1, 1.6);
    assert_between(fastest_blind, 2, 5);
}

// For a marble that is flung round the inside of a bore to fall to a beam below.
static double orbit_seconds(bool in_chute)
{
    target t;
    mb_sorter_run run;
    build_rail(&run, &t, 2);
    const mb_group_layout *at = &run.machine.groups[0].at;
    mb_vec3 axis = in_chute ? at->first_hole - MB_Y * 0.06f : at->seat + MB_Y * 0.5f;
    mb_vec3 away = at->rotor + MB_Y * 0.3f;
    place(&run, &(placing){{axis + MB_X * 0.0039f, away}, {2 * MB_Z, 0}});
    float goal = axis.y - 0.3f;
    while (mb_world_look(run.world).positions[0].y > goal && mb_world_look(run.world).time < 3)
        advance(&run);
    double seconds = mb_world_look(run.world).time;
    mb_sorter_run_destroy(&run);
    return seconds;
}

static void a_marble_cannot_orbit_in_the_drop_or_a_chute(void **state)
{
    (void)state;
    double free_fall = sqrt(2 * 0.3 / MB_GRAVITY);
    assert_between(orbit_seconds(false), free_fall, 1.6 * free_fall);
    assert_between(orbit_seconds(true), 0.98 * free_fall, 1.6 * free_fall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wheel_backs_off_a_pinched_marble),
        cmocka_unit_test(a_feeder_backs_off_a_pinched_marble),
        cmocka_unit_test(vibration_breaks_an_arch),
        cmocka_unit_test(a_wheel_turns_under_the_tallest_heap),
        cmocka_unit_test(a_wheel_that_creeps_while_empty_seldom_pinches),
        cmocka_unit_test(a_knock_clears_a_wedge_in_the_trough),
        cmocka_unit_test(a_landing_marble_does_not_knock_the_released_one_out),
        cmocka_unit_test(a_marble_cannot_orbit_in_the_drop_or_a_chute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
