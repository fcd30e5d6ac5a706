#include "sound/listening.h"

static mb_stereo energy_of_hits(float speed, float x)
{
    mb_hit hits[10];
    for (int i = 0; i < MB_COUNT(hits); i++)
        hits[i] = hit_on(MB_GLASS, 0.3 * i, speed, x);
    mb_sound_options options = clip_of(hits, MB_COUNT(hits), 3);
    options.left = -2;
    options.right = 2;
    mb_audio audio = synthesize(options);
    mb_stereo heard = energy(audio, -lead, 3);
    g_free(audio.samples);
    return heard;
}

static void faster_is_louder_and_left_is_left(void **state)
{
    (void)state;
    mb_stereo usual = energy_of_hits(1, 0), left = energy_of_hits(1, -2),
              right = energy_of_hits(1, 2);
    assert_between(usual.x / energy_of_hits(0.25f, 0).x, 3, INFINITY);
    assert_between(energy_of_hits(4, 0).x / usual.x, 3, INFINITY);
    assert_between(left.x / left.y, 3, INFINITY);
    assert_between(right.y / right.x, 3, INFINITY);
}

// The cosine between two stretches of sound, at the lag where they are most alike.
static double likeness(mb_audio audio, double first, double second)
{
    const double length = 0.03;
    const mb_stereo *a = at(audio, first), *b = at(audio, second);
    double best = 0;
    for (int lag = -224; lag <= 224; lag += 32) {
        double sum = 0;
        for (int i = 0; i < length * MB_SOUND_RATE; i++)
            sum += a[i].x * b[i + lag].x;
        best = fmax(best, sum / sqrt((double)energy(audio, first, first + length).x *
                                     energy(audio, second, second + length).x));
    }
    return best;
}

static void the_same_hit_never_sounds_the_same_twice(void **state)
{
    (void)state;
    mb_hit hits[12];
    for (int i = 0; i < MB_COUNT(hits); i++)
        hits[i] = hit_on(MB_COPPER, 0.5 * i, 1, 0);
    mb_audio audio = synthesize(clip_of(hits, MB_COUNT(hits), 6));
    assert_near(likeness(audio, -0.005, -0.005), 1, 1e-3);
    double sum = 0;
    for (int i = 1; i < MB_COUNT(hits); i++) {
        double alike = likeness(audio, hits[i].time - 0.005, hits[i - 1].time - 0.005);
        assert_between(alike, 0, 0.95);
        sum += alike;
    }
    assert_between(sum / (MB_COUNT(hits) - 1), 0, 0.7);
    g_free(audio.samples);
}

// A marble at the origin, for `count` measurements. Free them with g_free.
static mb_sound_options rolling(int count, float speed, float load, mb_material material)
{
    mb_rub *rubs = g_new(mb_rub, count);
    for (int i = 0; i < count; i++)
        rubs[i] = (mb_rub){0, (double)i / MB_RUB_RATE, speed, load, material};
    mb_sound_options options = clip_of(NULL, 0, (double)count / MB_RUB_RATE);
    options.rubs = rubs;
    options.rub_count = (size_t)count;
    return options;
}

typedef struct {
    double energy, pitch;
} rumble;

static rumble roll(float speed, float load, mb_material material)
{
    mb_sound_options options = rolling(MB_RUB_RATE, speed, load, material);
    mb_audio audio = synthesize(options);
    rumble heard = {energy(audio, 0, 1).x, pitch(audio, 0, 1)};
    assert_between(energy(audio, 1.2, 2).x / heard.energy, 0, 1e-4);
    g_free(audio.samples);
    g_free((void *)options.rubs);
    return heard;
}

static void rolling_follows_speed_load_and_material_and_stops_with_the_marble(void **state)
{
    (void)state;
    rumble usual = roll(0.5f, 1, MB_GLASS), fast = roll(2, 1, MB_GLASS);
    assert_between(fast.energy / usual.energy, 3, INFINITY);
    assert_between(fast.pitch / usual.pitch, 1.1, 3);
    assert_between(roll(0.5f, 3, MB_GLASS).energy / usual.energy, 2, 3);
    assert_between(roll(0.5f, 1, MB_WALNUT).pitch / usual.pitch, 0, 0.6);
    assert_between(roll(0.5f, 1, MB_STEEL).pitch / usual.pitch, 1.15, 3);
}

static void steady_rolling_has_no_gap_or_bump(void **state)
{
    (void)state;
    mb_sound_options options = rolling(9 * MB_RUB_RATE, 1, 1, MB_STEEL);
    mb_audio audio = synthesize(options);
    double mean = energy(audio, 0.1, 8.9).x / 8.8;
    for (int i = 10; i < 880; i++)
        assert_between(energy(audio, i * 0.01, i * 0.01 + 0.06).x / 0.06 / mean, 0.3, 2.5);
    g_free(audio.samples);
    g_free((void *)options.rubs);
}

// Stands 4 m in front of the origin, then 1 m, then to the right of it, then there facing back.
static mb_listener walk(const void *context, double time)
{
    const mb_listener *stops = context;
    return stops[(int)mb_clamp((float)(time - lead) / 2, 0, 3)];
}

static void hits_and_rolling_are_louder_when_near_and_heard_on_their_side(void **state)
{
    (void)state;
    const mb_listener stops[] = {
        {4 * MB_Z, MB_X}, {MB_Z, MB_X}, {MB_X + MB_Z, MB_X}, {MB_X + MB_Z, -MB_X}};
    mb_hit hits[320];
    for (int i = 0; i < MB_COUNT(hits); i++)
        hits[i] = hit_on(MB_MARBLE, 8.0 * i / MB_COUNT(hits), 1, 0);
    mb_sound_options both[] = {clip_of(hits, MB_COUNT(hits), 8),
                               rolling(8 * MB_RUB_RATE, 1, 1, MB_GLASS)};
    for (int i = 0; i < MB_COUNT(both); i++) {
        both[i].listen = walk;
        both[i].context = stops;
        mb_audio audio = synthesize(both[i]);
        mb_stereo heard[MB_COUNT(stops)];
        for (int stop = 0; stop < MB_COUNT(stops); stop++)
            heard[stop] = energy(audio, 2 * stop + 0.3, 2 * stop + 1.9);
        assert_near(10 * log10f(heard[1].x / heard[0].x), 12, 1.5);
        assert_near(heard[1].x / heard[1].y, 1, 1e-3);
        assert_between(heard[2].x / heard[2].y, 4, INFINITY);
        assert_between(heard[3].y / heard[3].x, 4, INFINITY);
        g_free(audio.samples);
    }
    g_free((void *)both[1].rubs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faster_is_louder_and_left_is_left),
        cmocka_unit_test(the_same_hit_never_sounds_the_same_twice),
        cmocka_unit_test(rolling_follows_speed_load_and_material_and_stops_with_the_marble),
        cmocka_unit_test(steady_rolling_has_no_gap_or_bump),
        cmocka_unit_test(hits_and_rolling_are_louder_when_near_and_heard_on_their_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
