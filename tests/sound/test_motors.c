#include "recording/sample_run.h"
#include "sound/listening.h"
#include "sound/motors.h"

// The times of one motor's knocks in a 3 s run. Free them with g_array_unref.
static GArray *knock_times(const char *folder, int drive)
{
    mb_recording *recording = open_sample_run(folder, 3 * RATE);
    mb_knocks knocks = {0};
    mb_error error;
    assert_ok(mb_find_knocks(recording, &knocks, &error), error);
    GArray *times = g_array_new(false, false, sizeof(double));
    for (int i = 0; i < knocks.count; i++) {
        const mb_hit *knock = &knocks.items[i];
        assert_true(i == 0 || knock->time >= knock[-1].time);
        // The wheel stands apart, and the vibrator is harder than the belt.
        int source = knock->position.x > 0           ? WHEEL
                     : knock->materials[0] == MB_LED ? SLIDE
                     : knock->speed > 0.1f           ? CRANK
                                                     : BELT;
        if (source == drive)
            g_array_append_val(times, knock->time);
    }
    g_free(knocks.items);
    mb_recording_close(recording);
    return times;
}

static void assert_even(const GArray *times, double gap, double end)
{
    assert_near(times->len, end / gap, 1);
    for (guint i = 1; i < times->len; i++)
        assert_near(g_array_index(times, double, i) - g_array_index(times, double, i - 1), gap,
                    5e-4);
}

static void a_wheel_ticks_with_its_teeth_until_it_stops(void **folder)
{
    g_autoptr(GArray) times = knock_times(*folder, WHEEL);
    assert_even(times, MB_DEGREES(15) / 12, 2.2);
}

static void a_vibrator_thumps_at_each_end_of_its_stroke(void **folder)
{
    g_autoptr(GArray) times = knock_times(*folder, CRANK);
    assert_even(times, 1 / 30.0, 3);
    assert_near(fabs(sin(true_drive(CRANK, g_array_index(times, double, 0)))), 1, 0.01);
}

static void a_belt_slaps_even_when_it_runs_backward(void **folder)
{
    g_autoptr(GArray) times = knock_times(*folder, BELT);
    assert_even(times, 0.25 / 1.5, 3);
}

static void a_slide_knocks_once_as_it_stops(void **folder)
{
    g_autoptr(GArray) times = knock_times(*folder, SLIDE);
    assert_int_equal(times->len, 1);
    assert_near(g_array_index(times, double, 0), slide_stops, 1.0 / RATE);
}

static void a_knock_is_heard_within_a_third_of_a_millisecond(void **state)
{
    (void)state;
    mb_hit knock = hit_on(MB_BRASS, 0.1234, 0.1f, 0);
    mb_sound_options options = clip_of(NULL, 0, 0);
    options.knocks = &knock;
    options.knock_count = 1;
    mb_audio audio = synthesize(options);
    assert_true(energy(audio, -lead, knock.time - 0.00034).x == 0);
    assert_true(energy(audio, -lead, knock.time + 0.0004).x > 0);
    g_free(audio.samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_wheel_ticks_with_its_teeth_until_it_stops),
        scratch_test(a_vibrator_thumps_at_each_end_of_its_stroke),
        scratch_test(a_belt_slaps_even_when_it_runs_backward),
        scratch_test(a_slide_knocks_once_as_it_stops),
        cmocka_unit_test(a_knock_is_heard_within_a_third_of_a_millisecond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
