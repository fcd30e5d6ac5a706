// Renders are killed, changed, sharded and starved. The tests share one bake and its whole film.
#include <sys/stat.h>

#include "base/array.h"
#include "cli/shell.h"

#define EPISODE " --lanes 2 --rows 2 --hold 12"
// Three parts, the last of them short.
#define FILM " --size 18x32 --to 9 --quality draft"
#define RENDER "marbles render e" FILM
#define JOIN "marbles join e" FILM
#define SORT "marbles sort procedural:sunset" EPISODE FILM
#define FRESH "rm -rf e/out/parts a.mp4; "
#define WITH_FAKE "PATH=\"$PWD/bin:$PATH\" "

static int film_once(void **state)
{
    if (inside_enter(state) != 0)
        return -1;
    shell(0, "marbles new e --picture procedural:sunset" EPISODE " && marbles bake e && " RENDER
             " -o whole.mp4");
    return 0;
}

// Does `mishap` in place of encoding the second part. The real ffmpeg does all else.
static void fake_ffmpeg(const char *mishap)
{
    g_autofree char *real = g_find_program_in_path("ffmpeg");
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n"
                                              "case \"$*\" in *rawvideo*)\n"
                                              "  echo >> bin/calls\n"
                                              "  [ $(wc -l < bin/calls) = 2 ] && { %s; }\n"
                                              "esac\n"
                                              "exec %s \"$@\"\n",
                                              mishap, real);
    put_file("bin/calls", "");
    put_file("bin/ffmpeg", script);
    assert_int_equal(chmod("bin/ffmpeg", 0700), 0);
}

static void assert_draws(const char *command, int frames)
{
    g_autofree char *line = g_strconcat(command, " --json", NULL);
    shell(0, line);
    assert_int_equal(printed_number("drawn"), frames);
}

static void assert_fails(int status, const char *command, const char *words)
{
    shell(status, command);
    if (!strstr(shell_err, words))
        fail_msg("`%s` said: %s", command, shell_err);
}

static void a_killed_render_carries_on_to_the_same_file(void **state)
{
    (void)state;
    fake_ffmpeg("kill -9 $PPID; exit");
    assert_prints(FRESH WITH_FAKE RENDER " -o a.mp4; echo $?; test ! -e a.mp4", "137\n");
    assert_draws(RENDER " -o a.mp4", 150);
    assert_prints("cmp a.mp4 whole.mp4 && find . -name '.marbles-*'", "");
}

static void a_killed_sort_keeps_its_bake_too(void **state)
{
    (void)state;
    fake_ffmpeg("kill -9 $PPID; exit");
    shell(137, "mkdir s; " WITH_FAKE SORT " -o s/a.mp4; exit $?");
    assert_draws(SORT " -o s/a.mp4", 150);
    assert_non_null(strstr(shell_err, "the bake is up to date"));
    assert_folder_holds("s", "a.mp4");
    shell(0, "cmp s/a.mp4 whole.mp4");
}

// The command must have run before. A file that is written again is a new file.
static void assert_skips(const char *command, const char *output)
{
    struct stat before, after;
    assert_int_equal(stat(output, &before), 0);
    shell(0, command);
    assert_non_null(strstr(shell_out, " is up to date"));
    assert_int_equal(stat(output, &after), 0);
    assert_int_equal(before.st_ino, after.st_ino);
}

static void a_finished_sort_is_not_done_again(void **state)
{
    (void)state;
    shell(0, "cp whole.mp4 done.mp4");
    assert_skips(SORT " -o done.mp4", "done.mp4");
    shell(0, SORT " -o done.mp4 --json");
    assert_true(printed_number("correct") == 4 && printed_number("frames") == 270 &&
                printed_number("width") == 18 && printed_number("drawn") == 0);

    // An edited copy keeps our comment, and so does one that is cut short.
    assert_draws(SORT " --to 0.2 -o short.mp4", 6);
    assert_draws(
        "ffmpeg -v error -y -i short.mp4 -c copy done.mp4 && " SORT " --to 0.2 -o done.mp4", 6);
    assert_draws("truncate -s -1 done.mp4 && " SORT " --to 0.2 -o done.mp4", 6);
    shell(0, "cmp done.mp4 short.mp4");
    assert_draws(SORT " --to 0.2 -o done.mp4 --redo", 6);
    assert_draws(SORT " --to 0.2 -o done.mp4 --seed 2", 6);
}

static void a_changed_sort_takes_the_other_parts_from_its_film(void **state)
{
    (void)state;
    // The first part is short, and the parts' ends are no round times.
    assert_draws("mkdir c; " SORT " --from 3.3 -o c/a.mp4 --title hi", 171);
    assert_draws(SORT " --from 3.3 -o c/a.mp4 --title HI", 21);
    assert_folder_holds("c", "a.mp4");
    shell(0, SORT " --from 3.3 -o c/b.mp4 --title HI && cmp c/a.mp4 c/b.mp4");
}

static void pictures_and_the_soundtrack_are_skipped_until_they_change(void **state)
{
    (void)state;
    const char *forms[] = {"--still 1", "--still 2",         "--still 2.01",
                           "--cover",   "--cover --title A", "--sheet"};
    for (int i = 0; i < MB_COUNT(forms); i++) {
        g_autofree char *command =
            g_strconcat("marbles render e --size 18x32 --quality draft -o p.png ", forms[i], NULL);
        shell(0, command);
        assert_null(strstr(shell_out, "up to date"));
        assert_skips(command, "p.png");
    }
    shell(0, "cp -r e w && marbles soundtrack w");
    assert_skips("marbles soundtrack w", "w/out/soundtrack.wav");
    assert_prints("echo 'camera = 0 machine' >> w/episode.ini; marbles soundtrack w;"
                  "truncate -s -999 w/out/soundtrack.wav; marbles soundtrack w",
                  "wrote w/out/soundtrack.wav\nwrote w/out/soundtrack.wav\n");
}

static void a_change_redoes_only_what_depends_on_it(void **state)
{
    (void)state;
    shell(0, RENDER " -o a.mp4 && ffmpeg -v error -f lavfi -i sine=d=1 hum.wav");
    assert_draws(RENDER " -o a.mp4 --music hum.wav", 0);
    shell(1, "cmp a.mp4 whole.mp4");
    assert_draws(RENDER " -o a.mp4 --title Hi", 120);
    assert_draws(RENDER " -o a.mp4 --title Hi --hold 20", 0);
    assert_draws(RENDER " -o a.mp4 --camera '0 machine'", 270);
    assert_draws(RENDER " -o a.mp4 --camera '0 machine, 8.5 cut picture'", 30);
    assert_draws(RENDER " -o a.mp4 --camera '0 machine' --from 8 --redo", 30);

    shell(0, "marbles bake e --json && test -d e/out/parts");
    assert_non_null(strstr(shell_err, "up to date"));
    assert_file_holds("e/out/report.json", shell_out);
    shell(0, "cp -a e d && echo damaged > d/out/trajectory.bin && marbles bake d");
    assert_null(strstr(shell_err, "up to date"));
    shell(0, "cmp d/out/trajectory.bin e/out/trajectory.bin && test ! -e d/out/parts");
}

static void shards_join_into_the_same_file(void **state)
{
    (void)state;
    assert_draws(FRESH RENDER " --shard 1/2 --workers 1", 150);
    assert_fails(2, JOIN " -o a.mp4", "part 2 (4 s to 8 s) is missing");
    assert_draws(RENDER " --shard 2/2 --camera '0 picture'", 120);
    assert_fails(2, JOIN " -o a.mp4", "part 2 (4 s to 8 s) does not match");
    // As on another machine, with its own copy of the episode.
    assert_draws("cp -r e far && marbles render far --shard 2/2 --workers 2" FILM, 120);
    shell(0, "cp far/out/parts/*-00120-* e/out/parts && truncate -s -20 e/out/parts/*-00240-*");
    assert_fails(2, JOIN " -o a.mp4", "part 3 (8 s to 9 s) does not match");
    shell(0, "test ! -e a.mp4");
    assert_draws(RENDER " --shard 1/2", 30);
    assert_draws(RENDER " --shard 4/4", 0);
    shell(0, JOIN " -o a.mp4 && cmp a.mp4 whole.mp4");
}

// At final quality, which reuses samples from frame to frame.
#define FRAMES " e --size 18x32 --from 7.5 --to 9 --quality final --frames "

static void frames_resume_and_shard_too(void **state)
{
    (void)state;
    shell(0, "marbles render" FRAMES "all && marbles render" FRAMES "f --shard 1/2");
    assert_fails(2, "marbles join" FRAMES "f", "part 2 (7.5 s to 8 s) is missing");
    shell(0, "marbles render" FRAMES "f --shard 2/2 && marbles join" FRAMES "f");
    assert_draws("rm f/00230.png; truncate -s -9 f/00250.png; marbles render" FRAMES "f", 2);
    shell(0, "diff -r all f");
    put_file("f/00231.png", "mine");
    assert_fails(2, "marbles render" FRAMES "f", "f/00231.png exists and marbles did not make it");
}

static void a_shorter_film_leaves_no_frames_past_its_end(void **state)
{
    (void)state;
    shell(0,
          "r() { marbles render e --size 18x32 --quality draft --from 4 \"$@\"; }; "
          "r --frames g --hold 5 && r --frames g --hold 4 && r --frames h --hold 4 && diff -r g h");
}

static void a_file_that_is_not_ours_needs_force(void **state)
{
    (void)state;
    put_file("mine.mp4", "a wedding");
    assert_bad_input(RENDER " -o mine.mp4",
                     "mine.mp4 exists and marbles did not make it; use another name, or --force");
    assert_file_holds("mine.mp4", "a wedding");
    shell(0, RENDER " -o mine.mp4 --force && cmp mine.mp4 whole.mp4");
    put_file("b.mp4.unfinished/notes", "mine");
    assert_fails(2, "marbles sort procedural:sunset -o b.mp4", "b.mp4.unfinished exists");
    put_file("project/out/parts/wing", "mine");
    assert_fails(2, "cp e/episode.ini project && marbles bake project", "project/out/parts exists");
    assert_file_holds("project/out/parts/wing", "mine");

    // One that comes while the film is drawn.
    fake_ffmpeg("echo mine > a.mp4");
    assert_fails(2, FRESH WITH_FAKE RENDER " -o a.mp4", "a.mp4 exists and marbles did not make it");
    assert_file_holds("a.mp4", "mine\n");
}

static void a_dead_ffmpeg_or_a_full_disk_leaves_the_earlier_film(void **state)
{
    (void)state;
    fake_ffmpeg("kill -9 $$");
    assert_fails(1, FRESH "cp whole.mp4 a.mp4; " WITH_FAKE RENDER " -o a.mp4 --title New --redo",
                 "ffmpeg could not write the video: Child process killed by signal 9");
    // The part's file becomes the device that is always full.
    fake_ffmpeg("for last; do :; done; ln -s /dev/full \"${last#file:}\"");
    // Temporary files are often on the same disk, and ffmpeg must be heard without them.
    assert_fails(1, "TMPDIR=/dev/full " WITH_FAKE RENDER " -o a.mp4 --title New --redo",
                 "marbles: ffmpeg could not write the video: No space left on device\n");
    assert_prints("cmp a.mp4 whole.mp4 && find . -name '.marbles-*'", "");
    // The first part was kept from those runs, and the others are in the earlier film.
    assert_draws(RENDER " -o a.mp4 --title New", 0);
    shell(0, RENDER " -o new.mp4 --title New --redo && cmp a.mp4 new.mp4");
}

static void a_second_run_is_refused_while_the_first_goes_on(void **state)
{
    (void)state;
    fake_ffmpeg(RENDER " -o a.mp4 2> said < /dev/null; marbles bake e --redo 2>> said");
    shell(0, FRESH WITH_FAKE RENDER " -o a.mp4 && cmp a.mp4 whole.mp4");
    assert_file_holds("said", "marbles: another run is writing a.mp4; let it end first\n"
                              "marbles: another run is using e; let it end first\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_render_carries_on_to_the_same_file),
        cmocka_unit_test(a_killed_sort_keeps_its_bake_too),
        cmocka_unit_test(a_finished_sort_is_not_done_again),
        cmocka_unit_test(a_changed_sort_takes_the_other_parts_from_its_film),
        cmocka_unit_test(pictures_and_the_soundtrack_are_skipped_until_they_change),
        cmocka_unit_test(a_change_redoes_only_what_depends_on_it),
        cmocka_unit_test(shards_join_into_the_same_file),
        cmocka_unit_test(frames_resume_and_shard_too),
        cmocka_unit_test(a_shorter_film_leaves_no_frames_past_its_end),
        cmocka_unit_test(a_file_that_is_not_ours_needs_force),
        cmocka_unit_test(a_dead_ffmpeg_or_a_full_disk_leaves_the_earlier_film),
        cmocka_unit_test(a_second_run_is_refused_while_the_first_goes_on),
    };
    return cmocka_run_group_tests(tests, film_once, inside_leave);
}
