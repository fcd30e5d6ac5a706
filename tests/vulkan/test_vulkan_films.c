// Whole films from the command line, on the software driver disguised as a card.
// Usage: test_vulkan_films vulkan|vulkan-rayquery
#include "cli/shell.h"
#include "vulkan/back_end.h"

#define ON_MOCK "LD_LIBRARY_PATH=" MOCK_FOLDER " "
#define FILM "marbles render e --size 18x32 --quality draft --workers 1 --json"

static int bake_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    shell(0, "marbles new e --picture procedural:sunset --lanes 2 --rows 2 --hold 0.2"
             "&& marbles bake e");
    return 0;
}

// The validation layers print on standard output.
static void run_on_card(int status, const char *command)
{
    shell(status, command);
    assert_null(strstr(shell_out, "Validation"));
}

// Progress may come before them.
static void assert_last_words(const char *words)
{
    if (!g_str_has_suffix(shell_err, words))
        fail_msg("it said: %s", shell_err);
}

static void the_whole_film_is_the_one_that_the_cpu_draws(void **state)
{
    (void)state;
    shell(0, FILM " --frames cpu");
    assert_non_null(strstr(shell_out, "\"the CPU\""));
    double frames = printed_number("frames");
    g_autofree char *command =
        g_strconcat(ON_MOCK FILM " --frames gpu --device ", mb_device_kinds[device.kind], NULL);
    run_on_card(0, command);
    assert_non_null(strstr(shell_out, "\"Mock card\""));
    shell(0, "ffmpeg -v error -i cpu/%05d.png -i gpu/%05d.png -lavfi psnr=f=- -f null - |"
             "awk -F '[: ]' '$4 < 0.65' | wc -l"); // the mean square error at 50 dB
    assert_near(g_ascii_strtod(shell_out, NULL), frames, 0);
}

static void exhausted_memory_keeps_the_finished_frames(void **state)
{
    (void)state;
#define FRAMES ON_MOCK FILM " --to 0.5 --frames some"
    run_on_card(1, "MOCK_RESULT=-2 MOCK_AFTER=some/00004.png " FRAMES);
    assert_last_words("marbles: Mock card ran out of memory; use a smaller --size, or "
                      "--device cpu\n");
    shell(0, "ls -A some | wc -l");
    double kept = g_ascii_strtod(shell_out, NULL);
    assert_between(kept, 5, 7);
    run_on_card(0, FRAMES);
    assert_near(printed_number("drawn"), 15 - kept, 0);
    shell(0, "for frame in some/*; do cmp $frame gpu/${frame#*/} || exit; done");
}

static void a_lost_device_keeps_the_finished_parts(void **state)
{
    (void)state;
#define VIDEO ON_MOCK FILM " --from 3.8 --to 4.4 -o a.mp4"
    run_on_card(1, "MOCK_RESULT=-4 MOCK_AFTER='e/out/parts/*.mp4' " VIDEO);
    assert_last_words("marbles: Mock card was lost, as when its driver resets; run "
                      "the command again, or with --device cpu\n");
    assert_false(g_file_test("a.mp4", G_FILE_TEST_EXISTS));
    run_on_card(0, VIDEO);
    assert_near(printed_number("drawn"), 12, 0);
    assert_prints("ffprobe -v error -select_streams v -count_frames -of csv=p=0 "
                  "-show_entries stream=nb_read_frames a.mp4",
                  "18\n");
}

int main(int argc, char **argv)
{
    find_back_end(argc > 1 ? argv[1] : "");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_film_is_the_one_that_the_cpu_draws),
        cmocka_unit_test(exhausted_memory_keeps_the_finished_frames),
        cmocka_unit_test(a_lost_device_keeps_the_finished_parts),
    };
    // The back ends fail through the same code, and each run compiles the shaders again.
    if (device.kind == MB_DEVICE_RAYQUERY)
        cmocka_set_test_filter("the_whole_film*");
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
