#include "base/array.h"
#include "cli/shell.h"

#define SORT "marbles sort procedural:sunset "

static void every_command_has_help_with_an_example(void **state)
{
    (void)state;
    const char *names[] = {"sort",       "new",    "plan",   "join", "bake",
                           "soundtrack", "render", "export", "bench"};
    shell(0, "marbles --help");
    g_autofree char *overview = g_strdup(shell_out);
    for (int i = 0; i < MB_COUNT(names); i++) {
        g_autofree char *command = g_strdup_printf("marbles %s --help", names[i]);
        g_autofree char *example = g_strdup_printf("Example:\n  marbles %s ", names[i]);
        g_autofree char *row = g_strdup_printf("\n  %s ", names[i]);
        shell(0, command);
        assert_non_null(strstr(shell_out, example));
        assert_non_null(strstr(shell_out, "--workers"));
        assert_non_null(strstr(overview, row));
    }
    shell(2, "marbles");
    assert_string_equal(shell_err, overview);
}

static void bad_usage_is_refused_before_any_work(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"marbles pour", "there is no command 'pour'; see marbles --help"},
        {"marbles bake", "bake needs a DIR, as in: marbles bake cat"},
        {"marbles bake my cat",
         "bake takes one DIR, but 'cat' follows it; put quotes around a name with spaces"},
        {"marbles bake e --workers 0",
         "--workers cannot be '0'; use a whole number from 1 to 1024"},
        {"marbles bench pour",
         "the benchmark cannot be 'pour'; use pile or heap or bake or trace or race"},
        {"marbles bench heap --marbles 4999",
         "--marbles cannot be '4999'; use a whole number from 5000 to 500000"},
        {"marbles bench pile --marbles 5000", "--marbles is only for marbles bench heap"},
        {"marbles export e -o e.obj",
         "cannot export 'e.obj'; end the name with .glb for a scene or .csv for a table"},
        {"marbles new e", "no picture is named; give --picture with a file or procedural:sunset"},
        {"marbles new e --picture cat.jpg",
         "cannot open the picture cat.jpg: No such file or directory; check the path"},
        {"marbles sort cat.jpg -o a.mp4 --json",
         "cannot open the picture cat.jpg: No such file or directory; check the path"},
        {SORT, "name the output with -o FILE.mp4, --frames DIR or --still SECONDS -o FILE.png"},
        {SORT "-o a.mp4 --sharpen", "Unknown option --sharpen; see marbles sort --help"},
        {SORT "-o a.mp4 --machine loom", "--machine cannot be 'loom'; use sorter or cascade"},
        {SORT "-o a.mp4 --machine cascade --lanes 200 --rows 251",
         "--rows cannot be '251'; a cascade holds at most 50000 marbles, so use at most 250 with "
         "200 lanes"},
        {SORT "-o a.mp4 --machine cascade --groups 2",
         "--groups cannot be '2'; a cascade has no groups, so leave it out"},
        {SORT "-o a.mp4 --colors -3", "--colors cannot be '-3'; use a whole number from 1 to 64"},
        {SORT "-o a.mp4 --music song.mp3", "cannot open the music song.mp3; check the path"},
        {SORT "-o a.mp4 --palette p.gpl",
         "cannot open p.gpl: No such file or directory; name a palette file, or use marbles"},
        {SORT "-o a.mp4 --aspect 1:1 --size 8x8", "--size cannot go with --aspect; use one"},
        {SORT "-o a.png --cover --sheet", "use only one of --frames, --still, --cover and --sheet"},
        {SORT "--cover", "name the output of --cover with -o FILE.png"},
        {"marbles render e --shard 0/4",
         "--shard cannot be '0/4'; use I/N with I from 1 to N and N up to 1000, such as 1/8"},
        {SORT "-o a.mp4 --quality best",
         "--quality cannot be 'best'; use draft or final or reference"},
        {SORT "-o a.mp4 --device cuda",
         "--device cannot be 'cuda'; use cpu or vulkan or vulkan-rayquery or auto"},
        {SORT "-o a.mp4 --size 540",
         "--size cannot be '540'; use WIDTHxHEIGHT, each from 1 to 8192, such as 540x960"},
        {SORT "-o a.mp4 --size 9x16", "a video cannot be 9x16; use an even width and height"},
        {SORT "-o a.mp4 --to 1,5", "--to cannot be '1,5'; use seconds from 0 up, such as 12.5"},
        {SORT "-o a.mp4 --from 2 --to 1", "there is no frame from 2 s up to 1 s; end later"},
        {SORT "-o a.mp4 --frames f", "--frames cannot go with -o; use one"},
        {SORT "-o a.png --still 1 --to 2", "--still cannot go with --from or --to; use one"},
        {SORT "-o a.mp4 --still 1", "cannot write a still as 'a.mp4'; end the name with .png"},
        {SORT "-o a.png", "cannot write a video as 'a.png'; end the name with .mp4"},
        {SORT "-o films/a.mp4", "cannot write films/a.mp4: its folder does not exist"},
    };
    for (int i = 0; i < MB_COUNT(cases); i++) {
        assert_bad_input(cases[i][0], cases[i][1]);
        assert_folder_holds(".", "");
    }
}

static void new_overwrites_nothing(void **state)
{
    (void)state;
    put_file("-a #1.ppm", "P3 1 1 255 200 30 30\n");
    put_file("e/picture.ppm", "mine");
    shell(0, "marbles new e --picture '-a #1.ppm' --rows 4 --json");
    assert_true(printed_number("rows") == 4);
    assert_between(printed_number("lanes"), 3, 4);
    g_autofree char *settings = file_text("e/episode.ini");
    assert_non_null(strstr(settings, "\npicture = picture-2.ppm\n"));
    assert_bad_input("marbles new e --picture procedural:sunset",
                     "e/episode.ini already exists; edit it, or use another folder");
    assert_folder_holds("e", "episode.ini picture-2.ppm picture.ppm");
    assert_file_holds("e/episode.ini", settings);
    assert_file_holds("e/picture.ppm", "mine");
    assert_file_holds("e/picture-2.ppm", "P3 1 1 255 200 30 30\n");
}

static void plan_shows_the_target_and_the_length_that_new_chose(void **state)
{
    (void)state;
    put_file("wide.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='30' height='20'>"
                         "<circle cx='9' cy='9' r='7' fill='red'/></svg>");
    put_file("inks.hex", "ff0000\n000080\n");
    shell(0, "marbles new e --picture wide.svg --max-length 60 --palette inks.hex --dither "
             "--background '#000080' --json && rm wide.svg inks.hex");
    double lanes = printed_number("lanes"), rows = printed_number("rows");
    assert_between(lanes / rows, 1.1, 1.7);
    assert_between(printed_number("long_film_s"), 40, 60);
    shell(0, "marbles plan e --json");
    assert_string_equal(shell_err, "");
    assert_true(printed_number("lanes") == lanes && printed_number("colors") == 2);
    assert_near(printed_number("film_s") - printed_number("duration_s"), 3.7, 0.04);
    assert_folder_holds("e/out", "picture_preview.png picture_target.png");
    shell(0, "sed -i 's/^max-length = 60/max-length = 20/' e/episode.ini && marbles plan e");
    assert_non_null(strstr(shell_err, "which is over the max-length of 20 s"));
    assert_bad_input("marbles render e -o a.mp4", "e has not been baked; run: marbles bake 'e'");
}

static void a_bad_episode_is_refused_with_its_line(void **state)
{
    (void)state;
    put_file("e/episode.ini", "rows = 2\npicture = cat.jpg\n");
    assert_bad_input("marbles bake e",
                     "e/episode.ini:2: cannot open the picture e/cat.jpg: No such "
                     "file or directory; check the path");
    put_file("e/episode.ini", "picture = procedural:sunset\ncolors = 0\n");
    assert_bad_input("marbles bake e",
                     "e/episode.ini:2: colors cannot be '0'; use a whole number from 1 to 64");
    put_file("e/episode.ini", "picture = procedural:sunset\n");
    assert_bad_input("marbles render e -o a.mp4", "e has not been baked; run: marbles bake 'e'");
    assert_folder_holds("e", "episode.ini");
}

static void a_signal_leaves_nothing_behind(void **state)
{
    (void)state;
    put_file("a.mp4", "earlier");
    const char *signals[][2] = {{"INT", "130\n"}, {"TERM", "143\n"}};
    for (int i = 0; i < MB_COUNT(signals); i++) {
        // The signal comes once the recording has begun.
        g_autofree char *script = g_strdup_printf(
            "env --default-signal " SORT "-o a.mp4 --force & "
            "while kill -0 $! && [ -z \"$(find . -name '*.bin')\" ]; do sleep 0.05; done; "
            "kill -%s $!; wait $!; echo $?",
            signals[i][0]);
        assert_prints(script, signals[i][1]);
        assert_folder_holds(".", "a.mp4");
        assert_file_holds("a.mp4", "earlier");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(every_command_has_help_with_an_example),
        inside_test(bad_usage_is_refused_before_any_work),
        inside_test(new_overwrites_nothing),
        inside_test(plan_shows_the_target_and_the_length_that_new_chose),
        inside_test(a_bad_episode_is_refused_with_its_line),
        inside_test(a_signal_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
