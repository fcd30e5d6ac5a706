#include "derby/board/folder.h"
#include "derby/board/grid.h"
#include "derby/kernel/check.h"
#include "derby/towers.h"

static void twenty_distinct_modules_pass_the_check(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    assert_int_equal(library->modules.count, 20);
    for (int i = 0; i < library->modules.count; i++) {
        mb_error error;
        assert_ok(mb_check_module(library, i, &error), error);
        for (int j = 0; j < i; j++)
            assert_true(library->modules.items[i].hash != library->modules.items[j].hash);
    }
}

static void props_are_repeated_mirrored_and_closed(void **state)
{
    (void)state;
    g_autoptr(mb_library) library =
        library_of("height 9\n\nline 0,1 1.1,2 repeat 2 0.3,3 mirror\npeg 6,4 1 4\n");
    static const mb_point ends[][2] = {
        {{0, 1}, {1.1f, 2}},      {{0.3f, 4}, {1.4f, 5}}, {{12, 1}, {10.9f, 2}},
        {{11.7f, 4}, {10.6f, 5}}, {{6, 3}, {7, 4}},       {{7, 4}, {6, 5}},
        {{6, 5}, {5, 4}},         {{5, 4}, {6, 3}},
    };
    assert_int_equal(library->segments.count, MB_COUNT(ends));
    for (int i = 0; i < MB_COUNT(ends); i++)
        assert_memory_equal(&library->segments.items[i].a, ends[i], sizeof ends[i]);
    const mb_prop *props = library->props.items;
    assert_true(!props[3].closed && props[3].line == 3 && props[4].closed && props[4].line == 4);
}

static void no_copy_of_a_segment_is_rounded_to_a_point(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 4\nline 1,1.059 1,1.060 repeat 2 0,0.0005");
    const mb_segment *copy = &library->segments.items[1];
    assert_near(copy->b.y - copy->a.y, 0.001, 1e-6);
}

static void an_arc_follows_its_circle_clockwise(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = library_of("height 9\nline arc 6,1 6 0 60");
    const mb_segment *segments = library->segments.items;
    assert_true(segments[0].a.x == 12 && segments[library->segments.count - 1].b.x == 9);
    for (int i = 0; i < library->segments.count; i++) {
        assert_near(hypotf(segments[i].b.x - 6, segments[i].b.y - 1), 6, 0.001);
        assert_true(segments[i].b.y > segments[i].a.y);
    }
}

static void spelling_does_not_change_a_module(void **state)
{
    (void)state;
    g_autoptr(mb_library) clean = library_of("height 6\nline 0,1 9.5,4\n");
    const char *spellings[] = {
        "\xef\xbb\xbfheight 6\r\n\r\nline 0,1 9.5,4\r\n",
        "# A ramp.\rLINE\t0, 1  9.50 , +4.0 # down\rHeight 6",
        "height 6\nline\u00a0 0,1 0,1 9.5,4",
    };
    for (int i = 0; i < MB_COUNT(spellings); i++) {
        g_autoptr(mb_library) library = library_of(spellings[i]);
        assert_true(library->hash == clean->hash);
    }
    g_autoptr(mb_library) other = library_of("height 6\nline 0,1 9.501,4\n");
    assert_true(other->hash != clean->hash);
}

static void a_mistake_gives_its_file_and_line(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"", "a.module:1: the module needs a line such as 'height 9'"},
        {"height 9", "a.module:1: the module needs a line, a shape or a peg"},
        {"height 9\r\n\r\nramp 0,1 5,2", "a.module:3: expected height, place, line, shape or peg"},
        {"height 9.5", "a.module:1: the height must be a whole number from 3 to 40"},
        {"height 9 10", "a.module:1: expected the end of the line, not '10'"},
        {"height 9\nheight 9", "a.module:2: the height is given twice"},
        {"height 9\nline 0,1", "a.module:2: expected a point such as 2.5,4, but the line ends"},
        {"height 9\nline 0,1 2,5,4", "a.module:2: expected a point such as 2.5,4, not '2,5,4'"},
        {"height 9\nline 0,1 1e99,4", "not '1e99,4'"},
        {"height 9\nline curve 1,2 3,4", "a.module:2: a curve needs a point before it"},
        {"height 9\npeg 6,4 0 6", "a.module:2: a radius must be more than 0"},
        {"height 9\npeg 6,4 0.0001 6", "a.module:2: the peg is too small"},
        {"height 9\nline arc 6,4 99 0 9999", "a.module:2: a module can have at most 500 segments"},
        {"height 9\npeg 6,4 1 6 repeat 99 0,0", "a.module:2: a module can have at most 500"},
        {"line 0,1 5,2\nline 0,4 5,8.5\nheight 9", "a.module:2: 5.000,8.500 is outside the module"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        mb_error error;
        assert_null(mb_library_create(&(mb_module_text){"a.module", cases[i][0]}, 1, &error));
        assert_error(error, MB_BAD_INPUT, cases[i][1]);
    }
}

static void the_check_finds_each_kind_of_trap(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"line 0,1 2,2\nline 4,4 6,6 8,4", "a.module:3: a marble would be trapped at 6.01,5.5"},
        {"line 0,1 11.5,5", "a.module:2: a marble would be trapped at 11.71,4.8"},
        {"line 12,3 2,2", "a.module:2: a marble would be trapped"},
        {"line 0,1 2,2\nline 4,5 8,5", "a.module:3: a marble could rest on the level stretch"},
        {"line 2,2 6,6\nline 6,2 2,6", "a.module:3: the segment from 6.00,2.00 to 2.00,6.00 cross"},
        // One marble passes this gap, and a crowd arches over it.
        {"line 0,1 5.5,5 mirror", "marbles stuck, the lowest at"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_autofree char *text = g_strconcat("height 9\n", cases[i][0], NULL);
        g_autoptr(mb_library) library = library_of(text);
        mb_error error;
        assert_false(mb_check_module(library, 0, &error));
        assert_error(error, MB_BAD_INPUT, cases[i][1]);
    }
    // The level side of this block is out of reach.
    g_autoptr(mb_library) library = library_of("height 9\nshape 6,2 9,6 3,6");
    mb_error error;
    assert_ok(mb_check_module(library, 0, &error), error);
}

static void the_grid_lists_every_segment_within_a_radius(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    mb_random random = {1};
    int found = 0;
    for (int trial = 0; trial < 200000; trial++) {
        const mb_module *module = &library->modules.items[trial % library->modules.count];
        mb_point point = {mb_random_between(&random, 0, MB_BOARD_WIDTH - 0.001f),
                          mb_random_between(&random, 0, module->height - 0.001f)};
        for (int i = module->first_segment; i < module->first_segment + module->segment_count;
             i++) {
            if (sqrtf(mb_segment_distance2(&library->segments.items[i], point)) > MB_DISC_RADIUS)
                continue;
            const uint16_t *wall = mb_walls_near(library, module, point);
            while (*wall && *wall != MB_FIRST_SEGMENT_WALL + i)
                wall++;
            assert_true(*wall);
            found++;
        }
    }
    assert_true(found > 10000);
}

static void each_board_stacks_every_module_in_its_own_order(void **state)
{
    (void)state;
    g_autoptr(mb_library) library = builtin_library();
    mb_board boards[100];
    for (int i = 0; i < MB_COUNT(boards); i++) {
        mb_board_shuffle(&boards[i], library, &(mb_random){mb_mix(i)});
        float y = 0;
        for (int j = 0; j < library->modules.count; j++) {
            assert_true(boards[i].tops[boards[i].order[j]] == y);
            y += library->modules.items[boards[i].order[j]].height;
        }
        assert_true(boards[i].finish == y);
        assert_string_equal(library->modules.items[boards[i].order[0]].name, "hopper");
        for (int j = 0; j < i; j++)
            assert_memory_not_equal(boards[i].order, boards[j].order, sizeof boards[i].order);
    }
}

static void a_folder_adds_modules_and_replaces_by_name(void **state)
{
    (void)state;
    put_file("mine/bowl.module", SHORT_TOWER);
    put_file("mine/Zoo.MODULE", SHORT_TOWER);
    put_file("mine/notes.txt", "not a module");
    mb_error error;
    g_autoptr(mb_library) library = mb_library_load("mine", &error);
    assert_ok(library, error);
    assert_int_equal(library->modules.count, 21);
    assert_string_equal(library->modules.items[0].name, "Zoo");
    assert_string_equal(library->modules.items[1].file, "mine/bowl.module");
    assert_null(mb_library_load(".", &error));
    assert_error(error, MB_BAD_INPUT, ". has no .module files");
    assert_null(mb_library_load("absent", &error));
    assert_error(error, MB_BAD_INPUT, "cannot read absent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_distinct_modules_pass_the_check),
        cmocka_unit_test(props_are_repeated_mirrored_and_closed),
        cmocka_unit_test(no_copy_of_a_segment_is_rounded_to_a_point),
        cmocka_unit_test(an_arc_follows_its_circle_clockwise),
        cmocka_unit_test(spelling_does_not_change_a_module),
        cmocka_unit_test(a_mistake_gives_its_file_and_line),
        cmocka_unit_test(the_check_finds_each_kind_of_trap),
        cmocka_unit_test(the_grid_lists_every_segment_within_a_radius),
        cmocka_unit_test(each_board_stacks_every_module_in_its_own_order),
        inside_test(a_folder_adds_modules_and_replaces_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
