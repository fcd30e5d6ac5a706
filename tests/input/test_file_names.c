// Every command, with $N as the start of each name. It would be an option, a protocol and a frame
// pattern to ffmpeg, a format to printf, and a loader's options to libvips.
#include <sys/stat.h>

#include "cli/shell.h"

#define NAME "-it's a:b %02d%s é [page=1]"
#define TINY "--lanes 2 --rows 1 --workers 1 "
#define SHORT "--size 16x16 --quality draft --to 0.1 "
#define MODULE "height 4\nline 1,1 4,2\n"

// In a folder of that name too.
static int enter(void **state)
{
    return inside_enter(state) || !g_setenv("N", NAME, TRUE) || mkdir(NAME, 0700) || chdir(NAME);
}

static void assert_made(const char *command, const char *path)
{
    shell(0, command);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail_msg("`%s` did not make %s", command, path);
}

static void make_film_inputs(void)
{
    put_file(NAME ".txt", "#ff0000 #0000ff");
    shell(0, "ffmpeg -v error -f lavfi -i color=red:8x8 -frames:v 1 p.png -f lavfi -i sine=d=1 "
             "-map 1 m.wav && mv p.png \"./$N\" && mv m.wav \"./$N.wav\"");
}

static void a_film_in_one_go(void **state)
{
    (void)state;
    make_film_inputs();
    assert_made("marbles sort " TINY SHORT
                "--palette \"$N.txt\" --music \"$N.wav\" -o \"$N.mp4\" -- \"$N\"",
                NAME ".mp4");
    assert_folder_holds(".", NAME " " NAME ".mp4 " NAME ".txt " NAME ".wav");
}

static void a_film_step_by_step(void **state)
{
    (void)state;
    make_film_inputs();
    shell(0, "marbles new " TINY "--picture \"$N\" -- \"$N.d\" && mv -- \"$N\" \"$N.d/$N.png\"");
    put_file(NAME ".d/episode.ini", "lanes = 2\nrows = 1\npicture = " NAME ".png\n"
                                    "palette = ../" NAME ".txt\nmusic = ../" NAME ".wav\n");
    assert_made("marbles plan -- \"$N.d\"", NAME ".d/out/picture_preview.png");
    assert_made("marbles bake --workers 1 -- \"$N.d\"", NAME ".d/out/hits.bin");
    assert_made("marbles soundtrack -- \"$N.d\"", NAME ".d/out/soundtrack.wav");
    assert_made("marbles render --size 16x16 --quality draft --still 1 -o \"$N.png\" -- \"$N.d\"",
                NAME ".png");
    assert_made("marbles render " SHORT "--frames \"$N.f\" -- \"$N.d\"", NAME ".f/00002.png");
    assert_made("marbles render " SHORT "--shard 1/1 -- \"$N.d\" && "
                "marbles join " SHORT "-o \"$N.mp4\" -- \"$N.d\"",
                NAME ".mp4");
    assert_made("marbles export --to 0 -o \"$N.csv\" -- \"$N.d\"", NAME ".csv");
    assert_made("marbles export --to 0 -o \"$N.glb\" -- \"$N.d\"", NAME ".glb");
}

static void a_picture_that_imagemagick_reads(void **state)
{
    (void)state;
    shell(0, "ffmpeg -v error -f lavfi -i color=red:8x8 -frames:v 1 p.bmp && "
             "for name in \"$N\" \"$N.bmp\" @cat.bmp; do cp p.bmp \"./$name\" && "
             "marbles new " TINY "--picture \"$name\" -- \"$name.d\" || exit; done");
}

static void races_and_draws(void **state)
{
    (void)state;
    put_file(NAME ".txt", "Ann\nLi\n");
    assert_made("marbles race --names \"$N.txt\" -o \"$N.csv\"", NAME ".csv");
    assert_made("marbles race -o \"$N.html\"", NAME ".html");
    assert_made("marbles draw commit --names \"$N.txt\" --source dice --in 1 -- \"$N\" && "
                "sleep 1.1 && marbles draw run --value 4 -- \"$N\"",
                NAME "/receipt.txt");
    shell(0, "marbles draw verify --commitment \"$N/commitment.txt\" -- \"$N/receipt.txt\"");
    shell(0, "marbles race --receipt \"$N\" --base-url x > \"$N.link\" && "
             "marbles race --link \"$N.link\"");
    assert_made("marbles books --races 100 -o \"$N.b\" && marbles books check -- \"$N.b\"",
                NAME ".b/index.json");
}

static void modules_and_a_race_video(void **state)
{
    (void)state;
    put_file(NAME "/" NAME ".module", MODULE);
    shell(0, "marbles art check -- \"$N\"");
    assert_made("marbles art bake --seeds 1-2 --modules \"$N\"", NAME "/art.txt");
    assert_made("marbles race --seed 1 --marbles 2 --size 64x64 --modules \"$N\" -o \"$N.mp4\"",
                NAME ".mp4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_film_in_one_go, enter, inside_leave),
        cmocka_unit_test_setup_teardown(a_film_step_by_step, enter, inside_leave),
        cmocka_unit_test_setup_teardown(a_picture_that_imagemagick_reads, enter, inside_leave),
        cmocka_unit_test_setup_teardown(races_and_draws, enter, inside_leave),
        cmocka_unit_test_setup_teardown(modules_and_a_race_video, enter, inside_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
