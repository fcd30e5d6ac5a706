#include <ebur128.h>
#include <sndfile.h>

#include "sound/listening.h"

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
    assert_int_equal(format.frames, lrint(options.length * 48000));
    mb_audio audio = {g_new(mb_stereo, format.frames), (int)format.frames};
    assert_int_equal(sf_readf_float(file, (float *)audio.samples, audio.count), audio.count);
    sf_close(file);
    return audio;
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
    g_free(audio.samples);
}

static void no_hits_give_silence(void **folder)
{
    mb_audio audio = render(*folder, clip_of(NULL, 0, 0.0101));
    mb_stereo sum = energy(audio, -lead, tail);
    assert_true(sum.x == 0 && sum.y == 0);
    g_free(audio.samples);
}

static void one_hit_or_a_hundred_thousand_are_equally_loud(void **folder)
{
    for (int count = 1; count <= 100000; count *= 10) {
        g_autofree mb_hit *hits = random_hits(count, 3);
        assert_mastered(render(*folder, clip_of(hits, count, 3)));
    }
}

static void a_long_mix_with_a_loud_opening_is_mastered_too(void **folder)
{
    g_autofree mb_hit *hits = random_hits(5000, 50);
    for (int i = 300; i < 5000; i++)
        hits[i].speed *= 0.2f;
    assert_mastered(render(*folder, clip_of(hits, 5000, 50)));
}

static void a_lone_hit_on_any_material_can_be_mastered(void **folder)
{
    for (mb_material material = 0; material < MB_MATERIAL_COUNT; material++) {
        mb_hit hit = hit_on(material, 0.6, 1, 0);
        assert_mastered(render(*folder, clip_of(&hit, 1, 0.6)));
    }
}

static void a_hit_sounds_when_it_happens_and_dies_away(void **folder)
{
    mb_hit hit = hit_on(MB_BRASS, 0.5, 1, 0);
    mb_audio audio = render(*folder, clip_of(&hit, 1, 2));
    assert_true(energy(audio, -lead, 0.5 - 0.0025).x == 0);
    assert_between(energy(audio, 0.497, 0.503).x, 0.1, INFINITY);
    assert_true(energy(audio, 2.5, 3).x == 0);
    g_free(audio.samples);
}

static void a_clip_too_short_to_meter_has_its_hit_and_none_from_outside(void **folder)
{
    mb_hit hits[] = {hit_on(MB_STEEL, -1, 1, 9), hit_on(MB_WALNUT, 0, 1, 0),
                     hit_on(MB_STEEL, 1, 1, 9)};
    mb_audio audio =
        render(*folder, (mb_sound_options){.hits = hits, .hit_count = 3, .length = 0.2});
    mb_stereo sum = energy(audio, -lead, 0.2 - lead);
    assert_between(sum.x, 1, 1000);
    assert_between(sum.y / sum.x, 0, 0.5);
    g_free(audio.samples);
}

static void any_workers_and_instruction_set_give_the_same_sound(void **folder)
{
    g_autofree mb_hit *hits = random_hits(3000, 6);
    mb_sound_options options = clip_of(hits, 3000, 6);
    options.workers = 3;
    mb_audio first = render(*folder, options);
    options.workers = 1;
    g_setenv("MARBLES_ISA", "baseline", true);
    mb_audio second = render(*folder, options);
    g_unsetenv("MARBLES_ISA");
    assert_memory_equal(first.samples, second.samples, (size_t)first.count * sizeof(mb_stereo));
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
    mb_audio audio = render(*folder, clip_of(hits, COUNT, 2));
    assert_between(energy(audio, 0.997, 1.017).y / energy(audio, 0.9, 0.92).y, 4, INFINITY);
    assert_between(pitch(audio, 0.5, 0.9), 1000, 3000); // a murmur, not a hiss
    g_free(audio.samples);
}

static void bad_contacts_and_a_missing_folder_are_errors(void **folder)
{
    g_autofree char *path = g_build_filename(*folder, "missing", "sound.wav", NULL);
    mb_hit hits[] = {hit_on(MB_GLASS, 1, 1, 0), hit_on(MB_GLASS, 0.5, 1, 0),
                     hit_on(MB_GLASS, 0, 0, 0), hit_on(MB_GLASS, 0, 1, NAN),
                     hit_on(MB_MATERIAL_COUNT, 0, 1, 0)};
    const mb_sound_options bad[] = {
        clip_of(hits, 2, 1),
        clip_of(&hits[2], 1, 1),
        clip_of(&hits[3], 1, 1),
        {.length = 1, .knocks = &hits[4], .knock_count = 1},
        {.length = 1, .rubs = &(mb_rub){.speed = 1}, .rub_count = 1},
        {.length = 1e9},
        {.length = 0},
    };
    mb_error error;
    for (int i = 0; i < MB_COUNT(bad); i++) {
        assert_false(mb_sound_write(&bad[i], path, &error));
        assert_int_equal(error.status, MB_BAD_INPUT);
    }
    assert_false(mb_sound_write(&(mb_sound_options){.length = 1}, path, &error));
    assert_error(error, MB_FAILED, "missing/sound.wav");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(no_hits_give_silence),
        scratch_test(one_hit_or_a_hundred_thousand_are_equally_loud),
        scratch_test(a_long_mix_with_a_loud_opening_is_mastered_too),
        scratch_test(a_lone_hit_on_any_material_can_be_mastered),
        scratch_test(a_hit_sounds_when_it_happens_and_dies_away),
        scratch_test(a_clip_too_short_to_meter_has_its_hit_and_none_from_outside),
        scratch_test(any_workers_and_instruction_set_give_the_same_sound),
        scratch_test(one_click_stands_out_from_a_crowd),
        scratch_test(bad_contacts_and_a_missing_folder_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
