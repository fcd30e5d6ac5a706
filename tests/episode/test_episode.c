#include "base/array.h"
#include "episode/episode.h"
#include "inside.h"

static int a_tenth(int lanes)
{
    return (lanes + 9) / 10;
}

static int a_fifth(int lanes)
{
    return (lanes + 4) / 5;
}

static const mb_machine machines[] = {
    {.name = "sorter",
     .lanes = {1, 96, 30},
     .rows = {1, 64, 30},
     .max_marbles = 96 * 64,
     .min_groups = a_tenth,
     .max_groups = a_fifth,
     .default_groups = a_fifth},
    {.name = "heap", .lanes = {5, 50, 8}, .rows = {5, 50, 9}, .max_marbles = 1000},
    {0},
};

static mb_episode read_text(const char *text)
{
    put_file("e/episode.ini", text);
    mb_episode episode;
    mb_error error;
    assert_ok(mb_episode_read("e", machines, &episode, &error), error);
    return episode;
}

// Compares all the settings, as one line.
static void assert_reads_as(const char *text, const char *expected)
{
    mb_episode episode = read_text(text);
    g_autofree char *seen = g_strdup_printf(
        "%s %s %dx%d %d %d %" G_GUINT64_FORMAT, episode.machine->name, episode.picture,
        episode.lanes, episode.rows, episode.groups, episode.colors, episode.seed);
    mb_episode_destroy(&episode);
    assert_string_equal(seen, expected);
}

static void assert_refused(const char *expected)
{
    mb_episode episode;
    mb_error error;
    assert_false(mb_episode_read("e", machines, &episode, &error));
    assert_int_equal(error.status, MB_BAD_INPUT);
    assert_string_equal(error.message, expected);
    mb_episode_destroy(&episode);
}

static void only_the_picture_is_needed(void **state)
{
    (void)state;
    assert_reads_as("picture = Procedural:Sunset", "sorter procedural:sunset 30x30 6 20 1");
    assert_reads_as("picture = /a.png\nlanes = 11", "sorter /a.png 11x30 3 20 1");
    assert_reads_as("picture = /a.png\nmachine = Heap", "heap /a.png 8x9 0 20 1");
}

static void files_as_people_save_them_read_alike(void **state)
{
    (void)state;
    const char *texts[] = {
        "picture = a.png\nlanes = 12\nseed = 7\n",
        "\xEF\xBB\xBFpicture = a.png\r\nlanes = 12\r\nseed = 7",
        "\xEF\xBB\xBF# note\rpicture = a.png\rlanes = 12\rseed = 7\r",
        "picture =\u00A0a.png\nlanes\u00A0= 12\u00A0\n\u00A0seed = 7\n",
        "Machine = SORTER\nPICTURE=a.png\nLanes: 12\nseed\t=\t007\t\n",
        "[episode]\n  picture = \"a.png\"\n  lanes = '12'\n\n\tseed = “7”\n",
        "; caf\xE9\npicture = a.png ; mine\nlanes = 12 # wide\nseed = \"7\" # \"lucky\"\n",
    };
    for (int i = 0; i < MB_COUNT(texts); i++)
        assert_reads_as(texts[i], "sorter e/a.png 12x30 3 20 7");
}

static void picture_names_may_hold_anything(void **state)
{
    (void)state;
    put_file("e/take #2 ; final.png", "");
    g_autofree char *long_name = g_strnfill(3000, 'x');
    const char *names[] = {"take #2 ; final.png", "a;b#c=d:e.png", "it's.png", "voilà#1 Å✅",
                           long_name};
    for (int i = 0; i < MB_COUNT(names); i++) {
        g_autofree char *expected = g_strdup_printf("sorter e/%s 30x5 6 20 1", names[i]);
        g_autofree char *bare = g_strdup_printf("#%s\npicture = %s\nrows = 5", long_name, names[i]);
        g_autofree char *quoted = g_strdup_printf("picture = \"%s\" ; note\nrows = 5", names[i]);
        assert_reads_as(bare, expected);
        assert_reads_as(quoted, expected);
    }
}

static void what_is_written_reads_back(void **state)
{
    (void)state;
    mb_episode episode = {.machine = machines,
                          .lanes = 96,
                          .rows = 1,
                          .groups = 11,
                          .colors = 64,
                          .seed = UINT64_MAX};
    g_autofree char *text = mb_episode_format(&episode, "p.jpg");
    assert_reads_as(text, "sorter e/p.jpg 96x1 11 64 18446744073709551615");
    episode = (mb_episode){.machine = &machines[1], .lanes = 40, .rows = 25, .colors = 2};
    g_autofree char *ungrouped = mb_episode_format(&episode, "p.jpg");
    assert_reads_as(ungrouped, "heap e/p.jpg 40x25 0 2 0");
}

static void mistakes_name_their_line_and_their_fix(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"\n# c\ncolours = 3\nbroken", ":3: unknown key 'colours'; use one of machine, picture, "
                                       "lanes, rows, groups, colors, seed"},
        {"rows = 3\r\nROWS = 3", ":2: rows is already set on line 1; remove one of the two"},
        {"rows = 3\nlanes 4\nspeed = 2",
         ":2: this is not a setting; write 'key = value', or start a comment with #"},
        {"lanes = 0", ":1: lanes cannot be '0'; use a whole number from 1 to 96"},
        {"rows = 65", ":1: rows cannot be '65'; use a whole number from 1 to 64"},
        {"rows = 3.5", ":1: rows cannot be '3.5'; use a whole number from 1 to 64"},
        {"rows = 3 rows", ":1: rows cannot be '3 rows'; use a whole number from 1 to 64"},
        {"colors = # later", ":1: colors cannot be ''; use a whole number from 1 to 64"},
        {"seed = -1", ":1: seed cannot be '-1'; use a whole number from 0 to 18446744073709551615"},
        {"groups = 6\nlanes = 20", ":1: groups cannot be '6'; use a whole number from 2 to 4 with "
                                   "20 lanes, or leave it out"},
        {"lanes = 1\ngroups = 2", ":2: groups cannot be '2'; use 1 with 1 lane, or leave it out"},
        {"machine = loom", ":1: machine cannot be 'loom'; use sorter or heap"},
        {"lanes = 4\nmachine = heap", ":1: lanes cannot be '4'; use a whole number from 5 to 50"},
        {"machine = heap\ngroups = 1",
         ":2: groups cannot be '1'; a heap has no groups, so leave it out"},
        {"machine = heap\nlanes = 40\nrows = 26", ":3: rows cannot be '26'; a heap holds at most "
                                                  "1000 marbles, so use at most 25 with 40 lanes"},
        {"\npicture =", ":2: no picture is named; give a file or procedural:sunset"},
        {"", ": no picture is named; add 'picture = FILE' or 'picture = procedural:sunset'"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        g_autofree char *expected = g_strconcat("e/episode.ini", cases[i][1], NULL);
        put_file("e/episode.ini", cases[i][0]);
        assert_refused(expected);
    }
}

static void a_file_that_is_not_settings_is_refused(void **state)
{
    (void)state;
    assert_refused("cannot open e/episode.ini: No such file or directory; name an episode's "
                   "folder, or make one with `marbles new`");
    put_file("e/episode.ini", "");
    assert_true(g_file_set_contents("e/episode.ini", "\xFF\xFEr\0o\0w\0s\0", 10, NULL));
    assert_refused("e/episode.ini:1: this is UTF-16 or not text; save the file as UTF-8");
    assert_int_equal(truncate("e/episode.ini", 1 << 21), 0);
    assert_refused("e/episode.ini must be a text file of at most 1 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(only_the_picture_is_needed),
        inside_test(files_as_people_save_them_read_alike),
        inside_test(picture_names_may_hold_anything),
        inside_test(what_is_written_reads_back),
        inside_test(mistakes_name_their_line_and_their_fix),
        inside_test(a_file_that_is_not_settings_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
