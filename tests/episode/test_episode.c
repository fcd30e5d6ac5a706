#include "base/array.h"
#include "episode/episode.h"
#include "inside.h"

static bool five_to_ten_lanes_each(int lanes, int groups, mb_error *error)
{
    return (lanes >= 5 * groups && lanes <= 10 * groups) ||
           mb_fail(error, MB_BAD_INPUT, "%d lanes need others", lanes);
}

static const mb_machine machines[] = {
    {.name = "sorter",
     .lanes = {1, 96, 30},
     .rows = {1, 64, 30},
     .max_marbles = 96 * 64,
     .check_groups = five_to_ten_lanes_each},
    {.name = "heap", .lanes = {5, 50, 8}, .rows = {5, 50, 9}, .max_marbles = 1000},
    {0},
};

static mb_episode read_text(const char *text)
{
    put_file("e/episode.ini", text);
    mb_episode episode;
    mb_error error;
    assert_ok(mb_episode_read("e", NULL, machines, &episode, &error), error);
    return episode;
}

// Compares all the settings, as one line.
static void assert_reads_as(const char *text, const char *expected)
{
    mb_episode episode = read_text(text);
    g_autofree char *seen = g_strdup_printf(
        "%s %s %dx%d %d %d %" G_GUINT64_FORMAT, episode.machine->name, episode.picture,
        episode.lanes, episode.rows, episode.groups, episode.style.colors, episode.seed);
    mb_episode_destroy(&episode);
    assert_string_equal(seen, expected);
}

static void assert_refused(const char *expected)
{
    mb_episode episode;
    mb_error error;
    assert_false(mb_episode_read("e", NULL, machines, &episode, &error));
    assert_error(error, MB_BAD_INPUT, expected);
    mb_episode_destroy(&episode);
}

static void only_the_picture_is_needed(void **state)
{
    (void)state;
    assert_reads_as("picture = Procedural:Sunset", "sorter Procedural:Sunset 0x0 0 0 1");
    assert_reads_as("picture = /a.png\nlanes = 11", "sorter /a.png 11x0 0 0 1");
    assert_reads_as("picture = /a.png\nmachine = Heap", "heap /a.png 0x0 0 0 1");
}

static void files_as_people_save_them_read_alike(void **state)
{
    (void)state;
    const char *texts[] = {
        "picture = a.png\nlanes = 12\nseed = 7\n",
        "\xEF\xBB\xBFpicture = a.png\r\nlanes = 12\r\nseed = 7",
        "\xEF\xBB\xBF# note\rpicture = a.png\rlanes = 12\rseed = 7\r",
        "picture =\u00A0a.png\nlanes\u00A0= 12\u00A0\n\u00A0seed = 7\n",
        "picture = a.png\n\vlanes = 12\v\n\fseed = 7\n",
        "Machine = SORTER\nPICTURE=a.png\nLanes: 12\nseed\t=\t007\t\n",
        "[episode]\n  picture = \"a.png\"\n  lanes = '12'\n\n\tseed = “7”\n",
        "; caf\xE9\npicture = a.png ; mine\nlanes = 12 # wide\nseed = \"7\" # \"lucky\"\n",
    };
    for (int i = 0; i < MB_COUNT(texts); i++)
        assert_reads_as(texts[i], "sorter e/a.png 12x0 0 0 7");
}

static void picture_names_may_hold_anything(void **state)
{
    (void)state;
    put_file("e/take #2 ; final.png", "");
    g_autofree char *long_name = g_strnfill(3000, 'x');
    const char *names[] = {"take #2 ; final.png", "a;b#c=d:e.png", "it's.png", "voilà#1 Å✅",
                           long_name};
    for (int i = 0; i < MB_COUNT(names); i++) {
        g_autofree char *expected = g_strdup_printf("sorter e/%s 0x5 0 0 1", names[i]);
        g_autofree char *bare = g_strdup_printf("#%s\npicture = %s\nrows = 5", long_name, names[i]);
        g_autofree char *quoted = g_strdup_printf("picture = \"%s\" ; note\nrows = 5", names[i]);
        assert_reads_as(bare, expected);
        assert_reads_as(quoted, expected);
    }
}

static void a_file_from_windows_finds_its_picture(void **state)
{
    (void)state;
    put_file("e/my photos/café.png", "");
    g_auto(mb_episode) episode =
        read_text("picture = my photos\\caf\xE9.png\r\ntitle = \x80 5\r\n");
    assert_string_equal(episode.picture, "e/my photos/café.png");
    assert_string_equal(episode.film.title, "€ 5");
    put_file("e/a\\b.png", "");
    assert_reads_as("picture = a\\b.png", "sorter e/a\\b.png 0x0 0 0 1");
}

static void what_is_written_reads_back(void **state)
{
    (void)state;
    char *texts[] = {"No. 1 #shorts; 100%", "\"Hi\" #x", "\"Quoted\"",
                     "it's “this”",         "a = b: c",  " spaced "};
    for (int i = 0; i < MB_COUNT(texts); i++) {
        mb_settings settings = {.values = {[MB_KEY_PICTURE] = "/p #1.jpg",
                                           [MB_KEY_SEED] = "18446744073709551615",
                                           [MB_KEY_BACKGROUND] = "#102030",
                                           [MB_KEY_TITLE] = texts[i],
                                           [MB_KEY_CAPTION] = "two\nlines"}};
        g_autofree char *text = mb_settings_format(&settings);
        assert_reads_as(text, "sorter /p #1.jpg 0x0 0 0 18446744073709551615");
        g_auto(mb_episode) episode = read_text(text);
        assert_string_equal(episode.film.title, texts[i]);
        assert_string_equal(episode.film.caption, "two\\nlines");
        assert_int_equal(episode.style.background.b, 0x30);
    }
}

static void every_example_in_a_new_file_is_a_good_value(void **state)
{
    (void)state;
    g_autoptr(GString) text = g_string_new(NULL);
    for (mb_key key = 0; key < MB_KEY_COUNT; key++)
        g_string_append_printf(text, "%s = %s\n", mb_keys[key].name, mb_keys[key].example);
    g_auto(mb_episode) episode = read_text(text->str);
    assert_true(episode.style.dither && episode.style.fit && episode.style.zoom == 2);
    assert_true(episode.style.focus_x == 0.5f && episode.style.focus_y == 0.3f);
    assert_string_equal(episode.palette, "marbles");
    assert_string_equal(episode.film.music, "e/song.mp3");
    assert_true(episode.film.width == 1920 && episode.film.height == 1080);
    mb_clock clock = episode.film.direction.clock;
    assert_true(clock.fps == 60 && clock.flash == 0 && clock.hold == 5);
}

static void values_are_read_as_people_type_them(void **state)
{
    (void)state;
    g_auto(mb_episode) episode = read_text(
        "picture = /a\nMax_Length = 1:30\nhold = 2.5 s\nmusic gain = -3dB\nfocus = 0.25 75 %\n"
        "background = #F80 # warm\ntitle = \"Cats\" ; plural\naspect = 4:5\n"
        "camera = 0 Hopper zoom=2, ; close\ncamera = 1:02.5s cut rail yaw -20 pitch 5, END-2 "
        "picture Up -1.5 right 2 near 3");
    assert_true(episode.max_length == 90 && episode.film.direction.clock.hold == 2.5);
    assert_true(episode.film.music_gain == -3 && episode.film.height == 1350);
    assert_true(episode.style.focus_x == 0.25f && episode.style.focus_y == 0.75f);
    assert_int_equal(episode.style.background.g, 0x88);
    assert_string_equal(episode.film.title, "Cats");
    const mb_camera_key *keys = episode.film.direction.keys;
    assert_int_equal(episode.film.direction.key_count, 3);
    assert_string_equal(keys[0].landmark, "hopper");
    assert_true(keys[0].zoom == 2 && !keys[0].cut && !keys[0].from_end);
    assert_true(keys[1].time == 62.5 && keys[1].cut && keys[1].yaw == -20 && keys[1].pitch == 5);
    assert_true(keys[2].time == -2 && keys[2].from_end && keys[2].zoom == 1);
    assert_true(keys[2].shift[0] == 2 && keys[2].shift[1] == -1.5f && keys[2].shift[2] == 3);
}

static void options_overrule_the_file(void **state)
{
    (void)state;
    put_file("e/episode.ini", "picture = /a\ntitle = Old\nfps = 60\n");
    mb_settings options = {.values = {[MB_KEY_TITLE] = "", [MB_KEY_FPS] = "30"}};
    g_auto(mb_episode) episode = {0};
    mb_error error;
    assert_ok(mb_episode_read("e", &options, machines, &episode, &error), error);
    assert_true(!episode.film.title && episode.film.direction.clock.fps == 30);
    mb_episode_destroy(&episode);
    options.values[MB_KEY_FPS] = "24";
    assert_false(mb_episode_read("e", &options, machines, &episode, &error));
    assert_string_equal(error.message, "--fps cannot be '24'; use 30 or 60");
}

static void mistakes_name_their_line_and_their_fix(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"\n# c\nspeed = 3\nbroken", ":3: unknown key 'speed'; use one of picture, machine, lanes"},
        {"rows = 3\r\nROWS = 3", ":2: rows is already set on line 1; remove one of the two"},
        {"rows = 3\nlanes 4\nspeed = 2",
         ":2: this is not a setting; write 'key = value', or start a comment with #"},
        {"camera = 0 rail\n\v5 picture", ":2: this is not a setting"},
        {"lanes = 0", ":1: lanes cannot be '0'; use a whole number from 1 to 96"},
        {"rows = 65", ":1: rows cannot be '65'; use a whole number from 1 to 64"},
        {"rows = 3.5", ":1: rows cannot be '3.5'; use a whole number from 1 to 64"},
        {"rows = 3 rows", ":1: rows cannot be '3 rows'; use a whole number from 1 to 64"},
        {"colors = # later", ":1: colors cannot be ''; use a whole number from 1 to 64"},
        {"seed = -1", ":1: seed cannot be '-1'; use a whole number from 0 to 18446744073709551615"},
        {"groups = 6\nlanes = 20", ":1: groups cannot be '6'; 20 lanes need others"},
        {"groups = 20", ":1: groups cannot be '20'; 96 lanes need others"},
        {"hold = 2,5", ":1: hold cannot be '2,5'; use a number from 0 to 60, with a point"},
        {"hold = nan", ":1: hold cannot be 'nan'"},
        {"focus = 50, 30", ":1: focus cannot be '50, 30'; use shares"},
        {"background = teal", ":1: background cannot be 'teal'; use white, black or hex"},
        {"flash = maybe", ":1: flash cannot be 'maybe'; use on or off"},
        {"aspect = 1:4", ":1: aspect cannot be '1:4'; use 9:16"},
        {"camera = hopper", ":1: camera cannot be 'hopper'; in 'hopper', start with a time"},
        {"camera = 1,5 rail", ":1: camera cannot be '1,5 rail'; in '1', follow the time with"},
        {"camera = 1 a zoom", ":1: camera cannot be '1 a zoom'; in '1 a zoom', use a zoom from"},
        {"camera = 1 a 2 b", ":1: camera cannot be '1 a 2 b'; in '1 a 2 b', follow the landmark"},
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
    assert_true(g_file_set_contents("e/episode.ini", "r\0o\0w\0s\0", 8, NULL));
    assert_refused("e/episode.ini is not a text file; save it as UTF-8 text");
    assert_int_equal(truncate("e/episode.ini", 1 << 21), 0);
    assert_refused("e/episode.ini is larger than the limit of 64 KB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(only_the_picture_is_needed),
        inside_test(files_as_people_save_them_read_alike),
        inside_test(picture_names_may_hold_anything),
        inside_test(a_file_from_windows_finds_its_picture),
        inside_test(what_is_written_reads_back),
        inside_test(every_example_in_a_new_file_is_a_good_value),
        inside_test(values_are_read_as_people_type_them),
        inside_test(options_overrule_the_file),
        inside_test(mistakes_name_their_line_and_their_fix),
        inside_test(a_file_that_is_not_settings_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
