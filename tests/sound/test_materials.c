// A material is recognised by its pitch and by how long it rings. Half of a set of single hits
// teaches those two to a nearest-mean classifier, which then has to name the other half.
#include "sound/listening.h"

enum {
    HITS = 40 // on each material, in each half
};

static const mb_material materials[] = {MB_GLASS, MB_BRASS, MB_COPPER, MB_STEEL, MB_WALNUT};
static const double spacing = 0.5; // s

// In octaves, and in doublings of the time that the ring takes to fade.
typedef double timbre __attribute__((ext_vector_type(2)));

// After the marble's own click, which is the same on every material.
static timbre timbre_at(mb_audio audio, double time)
{
    double early = energy(audio, time + 0.012, time + 0.042).x;
    double late = energy(audio, time + 0.042, time + 0.072).x;
    return (timbre){log2(pitch(audio, time + 0.012, time + 0.072)),
                    -log2(fmax(log(early / late), 0.01))};
}

static void play(mb_material material, mb_random *random, timbre heard[2 * HITS])
{
    mb_hit hits[2 * HITS];
    for (int i = 0; i < MB_COUNT(hits); i++) {
        float speed = exp2f(mb_random_between(random, -2, 2));
        hits[i] = hit_on(material, spacing * i, speed, mb_random_between(random, -3, 3));
    }
    mb_audio audio = synthesize(clip_of(hits, MB_COUNT(hits), spacing * MB_COUNT(hits)));
    for (int i = 0; i < MB_COUNT(hits); i++)
        heard[i] = timbre_at(audio, hits[i].time);
    g_free(audio.samples);
}

static double distance(timbre a, timbre b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static void one_hit_of_any_speed_and_place_tells_its_material(void **state)
{
    (void)state;
    mb_random random = {1};
    timbre heard[MB_COUNT(materials)][2 * HITS], means[MB_COUNT(materials)] = {0};
    for (int m = 0; m < MB_COUNT(materials); m++) {
        play(materials[m], &random, heard[m]);
        for (int i = 0; i < HITS; i++)
            means[m] += heard[m][i] / HITS;
    }
    for (int m = 0; m < MB_COUNT(materials); m++) {
        int right = 0;
        for (int i = HITS; i < 2 * HITS; i++) {
            int nearest = 0;
            for (int other = 1; other < MB_COUNT(materials); other++)
                if (distance(heard[m][i], means[other]) < distance(heard[m][i], means[nearest]))
                    nearest = other;
            right += nearest == m;
        }
        print_message("%s: %.0f Hz, %d of %d\n", mb_material_name(materials[m]), exp2(means[m].x),
                      right, HITS);
        assert_between(right, 0.9 * HITS, HITS);
        for (int other = 0; other < m; other++)
            assert_between(distance(means[m], means[other]), 1, INFINITY);
    }
}

static void marbles_click_and_rubber_thuds(void **state)
{
    (void)state;
    mb_hit hits[] = {hit_on(MB_MARBLE, 0, 1, 0), hit_on(MB_RUBBER, 1, 1, 0)};
    mb_audio audio = synthesize(clip_of(hits, 2, 1));
    assert_between(energy(audio, 0.02, 0.9).x / energy(audio, -0.01, 0.9).x, 0, 1e-4);
    assert_between(pitch(audio, -0.01, 0.9), 1500, 6000);
    assert_between(pitch(audio, 0.99, 1.9), 80, 400);
    g_free(audio.samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_hit_of_any_speed_and_place_tells_its_material),
        cmocka_unit_test(marbles_click_and_rubber_thuds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
