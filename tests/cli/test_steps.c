// The real program takes a 3x2 picture through every step. The tests share one bake.
#include "base/array.h"
#include "base/clock.h"
#include "cli/shell.h"

#define PICTURE "P3 3 2 255  200 30 30  30 200 30  30 30 200  30 30 200  200 30 30  250 250 250\n"
#define MACHINE " --lanes 3 --rows 2 --colors 4 --seed 5"
#define RENDER "marbles render e --size 18x32 "
#define PROBE "ffprobe -v error -of csv=p=0 -show_entries stream="

static double duration; // simulated s

static int bake_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    put_file("card.ppm", PICTURE);
    shell(0, "marbles new e --picture card.ppm" MACHINE);
    // The episode needs neither the picture's first place nor the first working directory.
    shell(0, "mv card.ppm moved.ppm && cd e && marbles bake . --json");
    duration = printed_number("duration_s");
    assert_file_holds("e/out/report.json", shell_out);
    return 0;
}

static bool same_pixels(const char *first, const char *second)
{
    g_autofree char *command = g_strdup_printf(
        "ffmpeg -v error -i %s -i %s -map 0 -f md5 - -map 1 -f md5 - | uniq | wc -l", first,
        second);
    shell(0, command);
    assert_string_equal(shell_err, "");
    return g_str_equal(shell_out, "1\n");
}

static void the_bake_spells_its_target(void **state)
{
    (void)state;
    shell(0, "cat e/out/report.json");
    assert_true(printed_number("marbles") == 6 && printed_number("correct") == 6);
    assert_true(printed_number("marble_radius") == 0.05 && printed_number("rejects") >= 0);
    assert_between(printed_number("max_overlap"), 0, 0.05);
    assert_true(g_regex_match_simple("\"state_hash\":\\s*\"[0-9a-f]{16}\"", shell_out, 0, 0));
    assert_prints(PROBE "width,height e/out/picture_result.png", "3,2\n");
    shell(0, "cmp e/out/picture_target.png e/out/picture_result.png");
}

static void export_counts_simulation_time(void **state)
{
    (void)state;
    assert_prints("marbles export e -o paths.csv --from 1 --to 2", "wrote paths.csv\n");
    assert_prints("head -1 paths.csv; wc -l < paths.csv", "time,marble,x,y,z,color\n187\n");
    shell(2, "marbles export e -o paths.csv --from 9999");
    assert_prints("wc -l < paths.csv", "187\n");
}

static void frames_are_numbered_by_their_place_in_the_film(void **state)
{
    (void)state;
    shell(0, RENDER "--frames f/g --from 1 --to 1.1");
    assert_folder_holds("f/g", "00030.png 00031.png 00032.png");
    shell(0, RENDER "--still 1 -o still.png --workers 1 && cmp still.png f/g/00030.png");
    shell(0, RENDER "--still 1 -o traced.png --quality reference --spp 2");
    shell(1, "cmp still.png traced.png");
    assert_prints(PROBE "width,height traced.png", "18,32\n");
}

static void a_video_ends_with_the_film_and_makes_its_own_sound(void **state)
{
    (void)state;
    int frames = mb_clock_frames(MB_USUAL_CLOCK, duration);
    g_autofree char *command = g_strdup_printf(RENDER "-o '-a: b.mp4' --from %f --to 9999 --json",
                                               (frames - 6.0) / MB_USUAL_CLOCK.fps);
    shell(0, command);
    assert_true(printed_number("first_frame") == frames - 6 && printed_number("frames") == 6);
    assert_prints(PROBE "codec_name,duration './-a: b.mp4'", "h264,0.200000\naac,0.200000\n");
    shell(0, "marbles soundtrack e >&2 && " PROBE "duration e/out/soundtrack.wav");
    assert_near(g_ascii_strtod(shell_out, NULL), (double)frames / MB_USUAL_CLOCK.fps, 1e-5);
    shell(2, RENDER "-o late.mp4 --from 9999");
    assert_non_null(strstr(shell_err, "the film is only"));
}

static void the_film_keys_need_no_new_bake(void **state)
{
    (void)state;
    shell(0, "cp -r e k && printf 'fps = 60\\nflash = off\\nhold = 1\\n' >> k/episode.ini && "
             "marbles render k --size 32x18 -o k.mp4 --json");
    assert_true(printed_number("frames") == ceil((duration + 1) * 60));
    assert_prints(PROBE "avg_frame_rate -select_streams v k.mp4", "60/1\n");
    // Without the flash, the same moment comes sooner.
    shell(0, RENDER "--quality draft --still 2.7 -o usual.png && " RENDER
                    "--quality draft --still 2 --flash off -o early.png");
    assert_true(same_pixels("usual.png", "early.png"));
    shell(0, RENDER "--quality draft --still 2.7 --camera '0 picture' -o aimed.png");
    assert_false(same_pixels("usual.png", "aimed.png"));
    shell(2, "echo 'camera = 0 attic' >> k/episode.ini && marbles render k --cover -o k.png");
    assert_non_null(strstr(shell_err, ": the machine has no landmark 'attic'; use one of"));
    assert_non_null(strstr(shell_err, "k/episode.ini:"));
}

static void titles_show_at_the_ends_and_on_the_cover(void **state)
{
    (void)state;
    const char *forms[] = {"--still 0", "--still 4.1", "--cover", "--cover --cover-time 5"};
    for (int i = 0; i < MB_COUNT(forms); i++) {
        g_autofree char *command =
            g_strdup_printf("r() { marbles render e --size 54x96 --quality draft --hold 9 %s "
                            "\"$@\"; }; r -o plain.png && "
                            "r --title Hi -o title.png && r --caption Bye -o caption.png",
                            forms[i]);
        shell(0, command);
        assert_true(same_pixels("plain.png", "title.png") == (i == 1));
        assert_true(same_pixels("plain.png", "caption.png"));
    }
    g_autofree char *last = g_strdup_printf(
        "r() { marbles render e --size 54x96 --quality draft \"$@\"; }; r --cover -o plain.png && "
        "r --still %f -o end.png && r --still %f --caption Bye -o caption.png",
        duration + 3, duration + 3);
    shell(0, last);
    assert_true(same_pixels("plain.png", "end.png"));
    assert_false(same_pixels("plain.png", "caption.png"));
}

static void a_contact_sheet_has_the_whole_film(void **state)
{
    (void)state;
    shell(0, "marbles render e --sheet --size 48x27 -o sheet.png --json");
    assert_true(printed_number("frames") == 24);
    assert_prints(PROBE "width,height sheet.png", "222,204\n");
}

static void a_stale_bake_is_never_used(void **state)
{
    (void)state;
    const char *stale =
        "the settings or picture of s changed after its bake; run: marbles bake 's'";
    shell(0, "cp -r e s && echo '# a note' >> s/episode.ini && marbles export s -o s.csv --to 0");
    assert_bad_input("echo >> s/picture.ppm; marbles render s -o s.mp4", stale);
    shell(0, "cp e/picture.ppm s && sed -i 's/seed = 5/seed = 6/' s/episode.ini");
    assert_bad_input("marbles soundtrack s", stale);
    assert_bad_input("(cat e/episode.ini; echo zoom = 2) > s/episode.ini; marbles join s -o s.mp4",
                     stale);
    assert_bad_input("marbles export s -o s.csv", stale);
}

static void sort_is_the_same_steps_and_leaves_only_the_film(void **state)
{
    (void)state;
    shell(0, "mkdir one && marbles sort moved.ppm -o one/a.mp4 --size 18x32 --to 1 --json" MACHINE);
    assert_true(printed_number("duration_s") == duration && printed_number("frames") == 30);
    assert_folder_holds("one", "a.mp4");
    shell(0, RENDER "-o steps.mp4 --to 1 && cmp steps.mp4 one/a.mp4");
}

static void assert_says_painted(const char *command)
{
    shell(0, command);
    assert_non_null(strstr(shell_out, "painted, not sorted"));
    assert_null(strstr(shell_out, "right"));
}

static void a_cascade_takes_every_step_and_says_that_it_is_painted(void **state)
{
    (void)state;
    assert_says_painted("marbles new --help");
    assert_says_painted("marbles new c --picture moved.ppm --machine cascade --lanes 12 --rows 12");
    assert_says_painted("marbles bake c");
    assert_non_null(strstr(shell_out, "144 of 144 marbles in the bin after"));
    shell(0, "cat c/out/report.json");
    assert_true(printed_number("landed") == 144);
    assert_true(g_regex_match_simple("\"painted\":\\s*true", shell_out, 0, 0));
    assert_null(strstr(shell_out, "correct"));
    assert_says_painted("marbles render c -o c.mp4 --size 18x32 --from 3 --to 3.2");
    assert_prints(PROBE "codec_name c.mp4", "h264\naac\n");
    assert_says_painted("marbles export c -o c.csv --to 0");
    assert_prints("wc -l < c.csv", "145\n");
    shell(0, "grep -q 'painted.*false' e/out/report.json");
}

static void bench_reports_its_figures_and_cleans_up(void **state)
{
    (void)state;
    shell(0, "marbles bench pile --json");
    assert_true(printed_number("wall_per_sim_s") > 0);
    assert_between(printed_number("max_overlap"), 1e-6, 0.02);
    shell(0, "mkdir t && TMPDIR=t marbles bench bake --lanes 1 --rows 1 --json");
    assert_near(printed_number("times_real_time") * printed_number("wall_s"),
                printed_number("duration_s"), 1e-6);
    shell(0, "TMPDIR=t marbles bench trace --lanes 1 --rows 1 --size 9x16 --json");
    assert_true(printed_number("samples_per_s") > 0 && printed_number("draft_frames_per_s") > 0);
    assert_folder_holds("t", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bake_spells_its_target),
        cmocka_unit_test(export_counts_simulation_time),
        cmocka_unit_test(frames_are_numbered_by_their_place_in_the_film),
        cmocka_unit_test(a_video_ends_with_the_film_and_makes_its_own_sound),
        cmocka_unit_test(the_film_keys_need_no_new_bake),
        cmocka_unit_test(titles_show_at_the_ends_and_on_the_cover),
        cmocka_unit_test(a_contact_sheet_has_the_whole_film),
        cmocka_unit_test(a_stale_bake_is_never_used),
        cmocka_unit_test(sort_is_the_same_steps_and_leaves_only_the_film),
        cmocka_unit_test(a_cascade_takes_every_step_and_says_that_it_is_painted),
        cmocka_unit_test(bench_reports_its_figures_and_cleans_up),
    };
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
