#include "derby/art/bake/measure.h"
#include "sample.h"

static mb_measure measure(const mb_art *art, mb_races races, int workers)
{
    mb_error error;
    mb_measure result;
    assert_ok(mb_art_measure(art, races, workers, (mb_progress){0}, &result, &error), error);
    return result;
}

static void the_built_in_bake_is_not_stale(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_art) art = builtin_art();
    g_autofree char *fingerprint = mb_bake_fingerprint(art->library, &error);
    assert_ok(fingerprint, error);
    if (!strstr(mb_builtin_bake, fingerprint))
        fail_msg("the races have changed; run marbles art bake -o src/derby/art/baked.txt");
}

static void no_face_covers_a_centre_on_the_bakes_own_seeds(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    for (int field = 0; field < MB_BAKE_FIELDS; field++) {
        mb_races races = mb_bake_races(&(mb_art_bake_options){0}, field);
        races.last = MAX(200 / races.marbles, 1);
        mb_overlaps overlaps = measure(art, races, 0).overlaps;
        assert_true(overlaps.frames > 500000);
        assert_int_equal(overlaps.covered, 0);
    }
}

static void unseen_races_hardly_overlap_deep_slabs(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = builtin_art();
    mb_overlaps overlaps =
        measure(art, (mb_races){6, MB_LAST_BAKE_SEED + 1, MB_LAST_BAKE_SEED + 50}, 0).overlaps;
    assert_between((double)overlaps.over_005 / overlaps.frames, 0, 0.0005 / 100);
    assert_int_equal(overlaps.over_014, 0);
    mb_wall_lengths lengths = mb_measure_lengths(art);
    assert_between(lengths.deep / lengths.slabs, 0.6, 1);
}

#define RAMPS "line 0,2 8,4\nline 12,7 4,9\nline 9,1.5 9,3"

static void the_measure_names_a_slab_on_the_wrong_side(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = sample_art(RAMPS, "right 0.38,0.38\nright 0.38,0.38\nplate");
    mb_measure one = measure(art, (mb_races){6, 1, 4}, 1),
               two = measure(art, (mb_races){6, 1, 4}, 2);
    assert_int_equal(one.worst[0].segment, 1);
    assert_near(one.worst[0].deepest, 0.38, 0.01);
    assert_between((double)one.overlaps.covered / one.overlaps.frames, 0.05, 0.9);
    assert_true(one.overlaps.over_005 > one.overlaps.over_014 &&
                one.overlaps.over_014 > one.overlaps.covered);
    assert_memory_equal(&one.overlaps, &two.overlaps, sizeof one.overlaps);
}

static void deep_share_counts_what_is_drawn(void **state)
{
    (void)state;
    g_autoptr(mb_art) art = sample_art("line 0,2 8,2\nline 6,6 6,8", "right 0.3,0.1\nplate");
    mb_wall_lengths lengths = mb_measure_lengths(art);
    assert_near(lengths.deep, 4, 0.1);
    assert_near(lengths.slabs, 8, 1e-5);
    assert_near(lengths.plates, 2, 1e-5);
}

static void a_bake_learns_sides_on_any_number_of_cores(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_library) library = sample_library(RAMPS);
    g_autofree char *one =
        mb_art_bake(library, &(mb_art_bake_options){1, 30, .workers = 1}, &error);
    g_autofree char *two =
        mb_art_bake(library, &(mb_art_bake_options){1, 30, .workers = 2}, &error);
    assert_ok(one && two, error);
    assert_string_equal(one, two);
    mb_art *art = mb_art_create(library, one, "bake", &error);
    assert_ok(art, error);
    assert_int_equal(art->sections[0].side, MB_SOLID_RIGHT);
    assert_int_equal(art->sections[1].side, MB_SOLID_LEFT);
    assert_int_equal(art->sections[2].side, MB_PLATE);
    assert_int_equal(measure(art, (mb_races){6, 1, 30}, 1).overlaps.over_014, 0);
    mb_art_destroy(art);
}

static void seeds_for_measuring_are_refused(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_library) library = sample_library(RAMPS);
    const uint64_t ranges[][2] = {{100000, 100001}, {0, 5}, {9, 8}};
    for (int i = 0; i < MB_COUNT(ranges); i++) {
        assert_null(mb_art_bake(
            library, &(mb_art_bake_options){ranges[i][0], .last_seed = ranges[i][1]}, &error));
        assert_error(error, MB_BAD_INPUT, "seeds from 1 to 100000");
    }
}

static void a_stale_or_damaged_bake_is_refused(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_library) library = sample_library(RAMPS), moved = sample_library(RAMPS ".1");
    g_autofree char *good = sample_bake(library, "plate repeat 3");
    assert_null(mb_art_create(moved, good, "b.txt", &error));
    assert_error(error, MB_BAD_INPUT, "b.txt:3: this is for other modules");
    assert_null(mb_art_create(library, "art 1\nkernel 0\n", "b.txt", &error));
    assert_error(error, MB_BAD_INPUT, "b.txt:2: this is for another kernel");
    assert_null(mb_art_create(library, "", "b.txt", &error));
    assert_error(error, MB_BAD_INPUT, "b.txt:1: this is not an art bake");
    const char *cases[][2] = {
        {"plate repeat 2\n", "b.txt:5: expected left, right or plate"},
        {"plate repeat 3\nplate", "b.txt:5: the modules have no more segments"},
        {"plate repeat 4", "b.txt:4: "},
        {"left 0.39,0.2", "b.txt:4: a depth is from 0.04 to 0.38"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_autofree char *bake = sample_bake(library, cases[i][0]);
        assert_null(mb_art_create(library, bake, "b.txt", &error));
        assert_error(error, MB_BAD_INPUT, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_bake_is_not_stale),
        cmocka_unit_test(no_face_covers_a_centre_on_the_bakes_own_seeds),
        cmocka_unit_test(unseen_races_hardly_overlap_deep_slabs),
        cmocka_unit_test(the_measure_names_a_slab_on_the_wrong_side),
        cmocka_unit_test(deep_share_counts_what_is_drawn),
        cmocka_unit_test(a_bake_learns_sides_on_any_number_of_cores),
        cmocka_unit_test(seeds_for_measuring_are_refused),
        cmocka_unit_test(a_stale_or_damaged_bake_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
