#include <ebur128.h>
#include <sndfile.h>

#include "base/array.h"
#include "base/timeline.h"
#include "scratch.h"
#include "sound/sample_hits.h"
#include "sound/synth.h"

static mb_audio render(const char *folder, mb_sound_options options)
{
    g_autofree char *path = g_build_filename(folder, "sound.tmp", NULL);
    mb_error error;
    assert_ok(mb_sound_write(&options, path, &error), error);
    SF_INFO format = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &format);
    assert_int_equal(format.format & SF_FORMAT_TYPEMASK, SF_FORMAT_WAV);
    assert_int_equal(format.samplerate, 48000);
    assert_int_equal(format.channels, 2);
    assert_int_equal(format.frames, mb_film_frames(options.duration) * 1600);
    mb_audio audio = {g_new(mb_stereo, format.frames), (int)format.frames};
    assert_int_equal(sf_readf_float(file, (float *)audio.samples, audio.count), audio.count);
    sf_close(file);
    return audio;
}

// The hits alone, before the room and the compressor.
static mb_audio synthesize(mb_sound_options options)
{
    mb_audio audio = {.count = mb_film_frames(options.duration) * 1600};
    audio.samples = g_new0(mb_stereo, audio.count);
    mb_error error;
    assert_ok(mb_synthesize(&options, audio, &error), error);
    return audio;
}

static const mb_stereo *at(mb_audio audio, double simulation_time)
{
    return audio.samples + lrint(mb_film_time(simulation_time) * MB_SOUND_RATE);
}

static mb_stereo energy(mb_audio audio, double from, double to)
{
    mb_stereo sum = 0;
    for (const mb_stereo *sample = at(audio, from); sample < at(audio, to); sample++)
        sum += *sample * *sample;
    return sum;
}

static void assert_mastered(mb_audio audio)
{
    ebur128_state *meter = ebur128_init(2, MB_SOUND_RATE, EBUR128_MODE_I | EBUR128_MODE_TRUE_PEAK);
    ebur128_add_frames_float(meter, (const float *)audio.samples, (size_t)audio.count);
    double loudness = 0;
    ebur128_loudness_global(meter, &loudness);
    assert_near(loudness, -17, 0.3);
    for (unsigned channel = 0; channel < 2; channel++) {
        double peak = 0;
        ebur128_true_peak(meter, channel, &peak);
        assert_between(20 * log10(peak), -20, -1.9);
    }
    ebur128_destroy(&meter);
}

static void no_hits_give_silence(void **folder)
{
    mb_audio audio = render(*folder, (mb_sound_options){.duration = 1.01});
    mb_stereo sum = energy(audio, -MB_FLASH_SECONDS, 1.01 + MB_HOLD_SECONDS);
    assert_true(sum.x == 0 && sum.y == 0);
    g_free(audio.samples);
}

static void one_hit_or_a_hundred_thousand_are_equally_loud(void **folder)
{
    for (int count = 1; count <= 100000; count *= 10) {
        g_autofree mb_hit *hits = random_hits(count, 4);
        mb_audio audio = render(*folder, options_for(hits, count, 4));
        assert_mastered(audio);
        g_free(audio.samples);
    }
}

static void a_hit_sounds_when_it_happens_and_dies_away(void **folder)
{
    mb_hit hit = hit_on(MB_BRASS, 0.5, 1, 0);
    mb_audio audio = render(*folder, options_for(&hit, 1, 0.5));
    assert_true(energy(audio, -MB_FLASH_SECONDS, 0.5 - 0.0021).x == 0);
    assert_between(energy(audio, 0.497, 0.503).x, 0.1, INFINITY);
    assert_true(energy(audio, 2.5, 3.5).x == 0);
    g_free(audio.samples);
}

static void faster_is_louder_and_left_is_left(void **state)
{
    (void)state;
    mb_hit hits[] = {hit_on(MB_GLASS, 0, 0.25f, 0), hit_on(MB_GLASS, 1, 1, 0),
                     hit_on(MB_GLASS, 2, 4, 0), hit_on(MB_GLASS, 3, 1, -2),
                     hit_on(MB_GLASS, 4, 1, 2)};
    mb_audio audio = synthesize(options_for(hits, MB_COUNT(hits), 4));
    mb_stereo heard[MB_COUNT(hits)];
    for (int i = 0; i < MB_COUNT(hits); i++)
        heard[i] = energy(audio, i - 0.01, i + 0.5);
    assert_between(heard[1].x / heard[0].x, 3, INFINITY);
    assert_between(heard[2].x / heard[1].x, 3, INFINITY);
    assert_between(heard[3].x / heard[3].y, 3, INFINITY);
    assert_between(heard[4].y / heard[4].x, 3, INFINITY);
    g_free(audio.samples);
}

// The root mean square frequency, from how much the sound changes from sample to sample.
static double pitch(mb_audio audio, double from, double to)
{
    double change = 0;
    for (const mb_stereo *sample = at(audio, from); sample < at(audio, to); sample++)
        change += pow((double)sample[1].x - sample->x, 2);
    return sqrt(change / energy(audio, from, to).x) * MB_SOUND_RATE / (2 * MB_PI);
}

static void each_material_differs_from_every_other_in_pitch_or_ring(void **state)
{
    (void)state;
    enum {
        COUNT = 200
    };
    double pitches[MB_MATERIAL_COUNT];
    double rings[MB_MATERIAL_COUNT];
    for (mb_material material = 0; material < MB_MATERIAL_COUNT; material++) {
        mb_hit hits[COUNT];
        for (int i = 0; i < COUNT; i++)
            hits[i] = hit_on(material, 0, 1, (float)i);
        mb_audio audio = synthesize(options_for(hits, COUNT, 0));
        pitches[material] = pitch(audio, -0.01, 1);
        rings[material] = energy(audio, 0.015, 1).x / energy(audio, -0.01, 1).x;
        for (mb_material other = 0; other < material; other++)
            if (fabs(log2(pitches[material] / pitches[other])) < 0.4 &&
                fabs(log2(rings[material] / rings[other])) < 0.6)
                fail_msg("%s sounds like %s", mb_material_name(material), mb_material_name(other));
        g_free(audio.samples);
    }
    assert_between(rings[MB_MARBLE], 0, 1e-4);
    assert_between(rings[MB_BRASS], 0.2, 1);
    assert_true(pitches[MB_RUBBER] < pitches[MB_WALNUT] && pitches[MB_WALNUT] < pitches[MB_STEEL]);
}

static void a_lone_hit_on_any_material_can_be_mastered(void **folder)
{
    for (mb_material material = 0; material < MB_MATERIAL_COUNT; material++) {
        mb_hit hit = hit_on(material, 0, 1, 0);
        mb_audio audio = render(*folder, options_for(&hit, 1, 0));
        assert_mastered(audio);
        g_free(audio.samples);
    }
}

static void repeated_hits_differ_but_a_film_always_sounds_the_same(void **folder)
{
    mb_hit hits[] = {hit_on(MB_COPPER, 0, 1, 0), hit_on(MB_COPPER, 2, 1, 0)};
    mb_audio first = render(*folder, options_for(hits, 2, 2));
    mb_audio second = render(*folder, options_for(hits, 2, 2));
    assert_memory_equal(first.samples, second.samples, (size_t)first.count * sizeof(mb_stereo));
    assert_between(fabs(log(pitch(first, -0.01, 1) / pitch(first, 1.99, 3))), 0.01, 1);
    g_free(first.samples);
    g_free(second.samples);
}

static void one_click_stands_out_from_a_crowd(void **folder)
{
    enum {
        COUNT = 8000
    };
    g_autofree mb_hit *hits = g_new(mb_hit, COUNT);
    for (int i = 0; i < COUNT; i++)
        hits[i] = hit_on(MB_MARBLE, 2.0 * i / COUNT, 0.35f, 0);
    hits[COUNT / 2] = hit_on(MB_COPPER, 1, 1, 1);
    mb_audio audio = render(*folder, options_for(hits, COUNT, 2));
    assert_between(energy(audio, 0.997, 1.017).y / energy(audio, 0.9, 0.92).y, 4, INFINITY);
    assert_between(pitch(audio, 0.5, 0.9), 1000, 3000); // a murmur, not a hiss
    g_free(audio.samples);
}

static void bad_hits_and_a_missing_folder_are_errors(void **folder)
{
    g_autofree char *path = g_build_filename(*folder, "missing", "sound.wav", NULL);
    mb_hit hits[] = {hit_on(MB_GLASS, 1, 1, 0), hit_on(MB_GLASS, 0.5, 1, 0)};
    const mb_sound_options bad[] = {options_for(hits, 2, 1), options_for(hits, 1, 0.9),
                                    options_for(NULL, 0, 1e9)};
    mb_error error;
    for (int i = 0; i < MB_COUNT(bad); i++) {
        assert_false(mb_sound_write(&bad[i], path, &error));
        assert_int_equal(error.status, MB_BAD_INPUT);
    }
    assert_false(mb_sound_write(&(mb_sound_options){0}, path, &error));
    assert_error(error, MB_FAILED, "missing/sound.wav");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(no_hits_give_silence),
        scratch_test(one_hit_or_a_hundred_thousand_are_equally_loud),
        scratch_test(a_hit_sounds_when_it_happens_and_dies_away),
        cmocka_unit_test(faster_is_louder_and_left_is_left),
        cmocka_unit_test(each_material_differs_from_every_other_in_pitch_or_ring),
        scratch_test(a_lone_hit_on_any_material_can_be_mastered),
        scratch_test(repeated_hits_differ_but_a_film_always_sounds_the_same),
        scratch_test(one_click_stands_out_from_a_crowd),
        scratch_test(bad_hits_and_a_missing_folder_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
