// The bake's rules, on contacts and rooms that are made up.
#include "derby/art/bake/profile.h"
#include "derby/art/bake/room.h"
#include "derby/art/bake/sides.h"
#include "sample.h"

static mb_walls walls;
static float stations[8][40], *rooms[8];

// Returns a letter for each wall: L, R or P.
static const char *sides_of(const char *lines, const mb_contacts *contacts)
{
    static char letters[16];
    g_autoptr(mb_library) library = sample_library(lines);
    mb_walls_join(&walls, library, 0, NULL);
    mb_choose_sides(&walls, contacts);
    for (int i = 0; i < walls.count; i++)
        letters[i] = "LPR"[walls.walls[i].section.side + 1];
    letters[walls.count] = 0;
    return letters;
}

#define CONTACTS(...) ((const mb_contacts[8]){__VA_ARGS__})

static void a_few_contacts_round_a_tip_do_not_make_a_plate(void **state)
{
    (void)state;
    assert_string_equal(sides_of("line 2,2 6,3", CONTACTS({{996, 4}})), "R");
    assert_string_equal(sides_of("line 2,2 6,3", CONTACTS({{4, 996}})), "L");
    assert_string_equal(sides_of("line 2,2 6,3", CONTACTS({{994, 6}})), "P");
}

static void copies_are_whole_props_within_a_tolerance(void **state)
{
    (void)state;
    const mb_contacts *first_two_sided = CONTACTS({{50, 50}}, {{99, 0}}, {{99, 0}}, {{99, 0}});
    // The lengths round to different ten-thousandths.
    assert_string_equal(sides_of("line 2,2 3.01994,2.5\nline 6,2 7.01996,2.5", first_two_sided),
                        "PP");
    assert_string_equal(sides_of("line 2,2 3.02,2.5\nline 6,2 7.021,2.5", first_two_sided), "PR");
    assert_string_equal(sides_of("line 2,2 3,2.5\nline 8,2.5 9,2", first_two_sided), "PP");
    // The same stub starts two different props.
    assert_string_equal(sides_of("line 1,2 2,2.5 3,4\nline 6,2 7,2.5 9,4", first_two_sided),
                        "PRRR");
}

static void untouched_walls_carry_on(void **state)
{
    (void)state;
    const char *hook = "line 2,2 5,3 6,5 4,6";
    assert_string_equal(sides_of(hook, CONTACTS({{0, 9}})), "LLL");
    assert_string_equal(sides_of(hook, CONTACTS([2] = {{9, 0}})), "RRR");
    assert_string_equal(sides_of("line 6,2 2,3", CONTACTS({{0, 0}})), "L");
    assert_string_equal(sides_of("shape 6,2 5,4 7,4", CONTACTS({{0, 0}})), "LLL");
    assert_string_equal(sides_of("line 2,2 5,3 6,4", CONTACTS({{9, 0}}, {{0, 9}})), "RP");
}

// Every wall is a slab with all the room it needs.
static void start_profile(const char *lines)
{
    g_autoptr(mb_library) library = sample_library(lines);
    mb_walls_join(&walls, library, 0, NULL);
    for (int i = 0; i < walls.count; i++) {
        walls.walls[i].section.side = walls.walls[i].along.x < 0 ? MB_SOLID_LEFT : MB_SOLID_RIGHT;
        rooms[i] = stations[i];
        for (int station = 0; station < MB_COUNT(stations[i]); station++)
            rooms[i][station] = INFINITY;
    }
}

// In hundredths, at both ends of each wall.
static const char *depths(void)
{
    static char text[100];
    mb_choose_depths(&walls, rooms);
    for (int i = 0, at = 0; i < walls.count; i++)
        at += g_snprintf(text + at, sizeof text - at, "%s%.0f-%.0f", i ? " " : "",
                         walls.walls[i].section.depths[0] * 100,
                         walls.walls[i].section.depths[1] * 100);
    return text;
}

static void a_ledge_has_one_straight_edge(void **state)
{
    (void)state;
    start_profile("line 2,2 6,5");
    assert_int_equal(mb_station_count(&walls.walls[0]), 11);
    assert_string_equal(depths(), "38-38");
    start_profile("line 2,2 6,5");
    rooms[0][5] = 0.209f;
    assert_string_equal(depths(), "20-20");
    start_profile("line 2,2 6,5");
    rooms[0][10] = -0.1f;
    assert_string_equal(depths(), "38-4");
    start_profile("line 2,2 6,5");
    rooms[0][9] = rooms[0][10] = -0.1f;
    assert_string_equal(depths(), "24-4");
}

static void a_shape_tapers_slowly_and_has_no_lumps(void **state)
{
    (void)state;
    start_profile("line 0,2 2,2.5 4,3.5 4.2,3.7 4.4,4 4.5,5.5");
    rooms[3][1] = 0.1f;
    assert_string_equal(depths(), "38-38 38-38 38-28 28-10 10-10");
    start_profile("line 0,2 2,2.5 4,3.5 5,5");
    walls.walls[2].section.side = MB_PLATE;
    assert_string_equal(depths(), "38-38 38-4 4-4");
}

static void a_hung_plate_leaves_its_slab_deep(void **state)
{
    (void)state;
    start_profile("line 0,2 4,3 4,4");
    walls.walls[1].section.side = MB_PLATE;
    assert_string_equal(depths(), "38-38 4-4");
}

static void a_short_tip_tapers_across_its_slab(void **state)
{
    (void)state;
    start_profile("line 0,2 1.2,3.6 1.6,3.9");
    rooms[1][0] = rooms[1][1] = 0;
    assert_string_equal(depths(), "38-10 10-4");
    // Here an even taper would be 0.21 deep where marbles touch.
    start_profile("line 0,2 0.6,2.8 1.4,3.4");
    rooms[1][0] = rooms[1][2] = 0;
    assert_string_equal(depths(), "38-13 13-4");
}

static void copies_share_the_thinnest_profile(void **state)
{
    (void)state;
    start_profile("line 0,2 4,3 mirror\nline 0,6 4,7\nline 0,10 4,11.5");
    rooms[1][mb_station_count(&walls.walls[1]) - 1] = 0.1f;
    assert_string_equal(depths(), "38-10 38-10 38-10 38-38");
}

// Each race has one marble, whose rim comes this close to the underside of a level ledge.
static float room_after(const float *clearances, const int *seeds, int count)
{
    mb_error error;
    g_autoptr(mb_library) library = sample_library("line 2,2 6,2");
    mb_walls_join(&walls, library, 0, &(mb_section){.side = MB_SOLID_RIGHT});
    mb_rooms *found = mb_rooms_create(library, &walls, 1, &error);
    mb_survey survey;
    mb_rooms_prepare(found, &survey);
    for (int i = 0; i < count; i++)
        survey.seen(survey.tallies,
                    &(mb_sighting){{seeds[i], .marbles = 6},
                                   .count = 1,
                                   {{{4.1f, 2 + clearances[i] + MB_DISC_RADIUS}, 0}}});
    g_autofree float *along = mb_rooms_along(found, &walls.walls[0]);
    mb_rooms_destroy(found);
    assert_true(along[4] == along[5] && isinf(along[3]) && isinf(along[6]));
    return along[4];
}

static void room_is_that_of_the_second_closest_race(void **state)
{
    (void)state;
    assert_near(room_after((float[]){0.3f, 0.1f, 0.2f}, (int[]){1, 2, 3}, 3), 0.18, 1e-4);
    assert_near(room_after((float[]){0.2f, 0.15f, 0.1f}, (int[]){1, 2, 2}, 3), 0.18, 1e-4);
    // Not even a single race may be drawn deep inside.
    assert_near(room_after((float[]){0.01f}, (int[]){1}, 1), 0.13, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_contacts_round_a_tip_do_not_make_a_plate),
        cmocka_unit_test(copies_are_whole_props_within_a_tolerance),
        cmocka_unit_test(untouched_walls_carry_on),
        cmocka_unit_test(a_ledge_has_one_straight_edge),
        cmocka_unit_test(a_shape_tapers_slowly_and_has_no_lumps),
        cmocka_unit_test(a_hung_plate_leaves_its_slab_deep),
        cmocka_unit_test(a_short_tip_tapers_across_its_slab),
        cmocka_unit_test(copies_share_the_thinnest_profile),
        cmocka_unit_test(room_is_that_of_the_second_closest_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
