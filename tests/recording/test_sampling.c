#include "recording/fit.h"
#include "recording/sample_run.h"

enum {
    STEPS = 4 * RATE + 1
};

static void assert_same_pose(mb_pose a, mb_pose b)
{
    assert_memory_equal(&a.position, &b.position, 3 * sizeof(float));
    assert_memory_equal(&a.rotation, &b.rotation, sizeof(mb_quat));
}

static void marbles_stay_within_the_bound_between_steps_too(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    for (int marble = 0; marble < MARBLES; marble++) {
        for (int i = 0; i <= 3 * STEPS; i++) {
            double time = i / (3.0 * RATE);
            mb_pose truth = true_marble(marble, time);
            mb_pose seen = mb_recording_marble(recording, marble, time);
            assert_between(mb_length(seen.position - truth.position) / diameter, 0, 0.022);
            // The sine of half the angle between them: the most a surface point is off, in
            // diameters.
            float cosine = mb_quat_dot(seen.rotation, truth.rotation);
            assert_between(sqrtf(fabsf(1 - cosine * cosine)), 0, 0.04);
        }
    }
    mb_recording_close(recording);
}

static void a_key_lands_on_the_impact(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    assert_near(mb_recording_marble(recording, BOUNCING, 1.625).position.y, 0, 0.0002);
    mb_recording_close(recording);
}

static void rest_gives_the_same_bits_close_to_the_true_place(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    for (int i = 0; i < 400; i++) {
        double time = i / 99.9;
        assert_same_pose(mb_recording_marble(recording, RESTING, time),
                         mb_recording_marble(recording, RESTING, 0));
        if (time < set_off || time > marble_stops)
            assert_same_pose(mb_recording_marble(recording, STOPPING, time),
                             mb_recording_marble(recording, STOPPING, time < set_off ? 0 : 4));
    }
    for (int marble = STOPPING; marble <= RESTING; marble++)
        assert_between(mb_length(mb_recording_marble(recording, marble, 4).position -
                                 true_marble(marble, 4).position),
                       0, 0.0004);
    mb_recording_close(recording);
}

static void rest_costs_no_keys(void **state)
{
    (void)state;
    mb_track_writer track = {.dimensions = 3};
    mb_fit_window window = {.steps = MB_FIT_STEPS, .tolerance = 8};
    for (int i = 0; i <= MB_FIT_STEPS; i++)
        window.samples[i] = (mb_float4){10.5f, 20.5f, 30.5f, 0} + (i % 2 ? 0.01f : -0.01f);
    for (; window.first_step < 9 * MB_FIT_STEPS; window.first_step += MB_FIT_STEPS)
        mb_fit(&track, &window);
    assert_int_equal(track.columns[0].count, 1);
    mb_track_writer_destroy(&track);
}

static void parts_follow_within_half_a_millimetre_and_leds_exactly(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    const mb_cast *cast = mb_recording_cast(recording);
    mb_instant instant;
    mb_error error;
    assert_ok(mb_instant_create(&instant, cast, &error), error);
    for (int step = 0; step <= STEPS; step++) {
        double time = (double)step / RATE;
        double drives[DRIVES];
        for (int i = 0; i < DRIVES; i++)
            drives[i] = true_drive(i, time);
        mb_recording_sample_parts(recording, time, &instant);
        for (const mb_part *part = cast->parts; part < cast->parts + cast->part_count; part++)
            assert_between(
                mb_length(mb_to_world(mb_part_pose(part, instant.drives), part->half_size) -
                          mb_to_world(mb_part_pose(part, drives), part->half_size)),
                0, 0.0005);
        assert_near(instant.drives[BELT], drives[BELT], 0.0005);
        mb_color leds[] = {{9, 8, 7}, true_led(step)};
        assert_memory_equal(instant.leds, leds, sizeof leds);
    }
    mb_instant_destroy(&instant);
    mb_recording_close(recording);
}

static void every_hit_is_kept(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    size_t count = 0;
    const mb_hit *hits = mb_recording_hits(recording, &count);
    assert_int_equal(count, STEPS / 7 * 2);
    for (size_t i = 0; i < count; i++) {
        mb_hit truth = true_hit((int)i);
        assert_true(hits[i].time == truth.time);
        assert_true(hits[i].speed >= MB_HIT_SPEED);
        assert_near(hits[i].speed / truth.speed, 1, 0.022);
        assert_between(mb_length(hits[i].position - truth.position), 0, 0.028);
        assert_memory_equal(hits[i].materials, truth.materials, sizeof truth.materials);
    }
    mb_recording_close(recording);
}

static void rubs_come_back_in_order_and_nearly_as_they_were(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, STEPS);
    size_t count = 0;
    const mb_rub *rubs = mb_recording_rubs(recording, &count);
    assert_int_equal(count, STEPS / 20 + 1);
    for (size_t i = 0; i < count; i++) {
        mb_rub truth = true_rub((int)i);
        assert_true(rubs[i].time == truth.time && rubs[i].material == truth.material);
        assert_near(rubs[i].speed / truth.speed, 1, 0.022);
        assert_near(rubs[i].load / truth.load, 1, 0.045);
        assert_between(mb_length(rubs[i].position - truth.position), 0, 0.028);
    }
    mb_recording_close(recording);
}

static void a_run_of_any_length_holds_its_first_and_last_instant(void **folder)
{
    const int lengths[] = {0, 1, MB_FIT_STEPS - 1, MB_FIT_STEPS, MB_FIT_STEPS + 1};
    for (int i = 0; i < MB_COUNT(lengths); i++) {
        mb_recording *recording = open_sample_run(*folder, lengths[i]);
        double duration = (double)lengths[i] / RATE;
        assert_true(mb_recording_duration(recording) == duration);
        mb_pose last = mb_recording_marble(recording, BOUNCING, duration);
        assert_between(mb_length(last.position - true_marble(BOUNCING, duration).position), 0,
                       4e-4);
        assert_same_pose(mb_recording_marble(recording, BOUNCING, INFINITY), last);
        assert_near(mb_recording_marble(recording, BOUNCING, -5).position.y, 0, 1e-6);
        mb_recording_close(recording);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(marbles_stay_within_the_bound_between_steps_too),
        scratch_test(a_key_lands_on_the_impact),
        scratch_test(rest_gives_the_same_bits_close_to_the_true_place),
        cmocka_unit_test(rest_costs_no_keys),
        scratch_test(parts_follow_within_half_a_millimetre_and_leds_exactly),
        scratch_test(every_hit_is_kept),
        scratch_test(rubs_come_back_in_order_and_nearly_as_they_were),
        scratch_test(a_run_of_any_length_holds_its_first_and_last_instant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
