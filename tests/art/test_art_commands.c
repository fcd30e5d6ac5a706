#include "cli/shell.h"

static void assert_says(const char *output, const char *words)
{
    if (!strstr(output, words))
        fail_msg("\"%s\" does not say \"%s\"", output, words);
}

static void own_modules_are_checked_baked_and_measured(void **state)
{
    (void)state;
    shell(0, "mkdir mine && printf 'height 8\\nline 0,2 8,4\\n' > mine/slide.module");
    assert_prints("marbles art check mine", "slide: ok\n");
    assert_bad_input("marbles race --modules mine -o race.html",
                     "these modules have no art yet; run marbles art bake --modules mine");
    assert_prints("marbles art bake --modules mine --seeds 1-5 2> /dev/null",
                  "wrote mine/art.txt\n");
    shell(0, "marbles art measure --modules mine --seeds 100001-100002 --json");
    assert_near(printed_number("races"), 6, 0);
    assert_between(printed_number("marble_frames"), 6 * 6 * 60 * 30, 6 * 6 * 60 * 70);
    assert_between(printed_number("deep_share"), 0.6, 1);
    shell(0, "marbles art probe slide 170,185 --modules mine");
    assert_says(shell_out,
                "band       mine/slide.module:2  segment 1  0.00,2.00 to 8.00,4.00  right");

    shell(0, "printf 'line 2,5 6,6.5 10,5\\n' >> mine/slide.module");
    assert_bad_input("marbles art measure --modules mine",
                     "mine/art.txt:5: this is for other modules; run marbles art bake again, with "
                     "the same --modules");
    shell(2, "marbles art check mine");
    assert_says(shell_err, "mine/slide.module:3: ");
}

static void a_diff_finds_and_prices_the_one_module_that_changed(void **state)
{
    (void)state;
    shell(0, "marbles art sheet -o old --seed-count 1 && ls old");
    assert_says(shell_out, "00-overview.png\n01-bowl.png\n02-bowl-bypass.png\n");
    assert_says(shell_out, "20-zigzag.png\nsheet.ini\n");
    // The hopper's slabs go to the side on which marbles roll.
    shell(0, "sed '/^# hopper/,/^$/s/^right/left/' '" BAKE_FILE "' > wrong.txt && "
             "marbles art diff old wrong.txt --seed-count 1 -o changes && ls changes");
    assert_true(g_regex_match_simple(
        "^hopper +[1-9]\\d+ pixels +\\+[1-9]\\d+ frames over 0.05 +\\+[1-9]\\d+ over 0.14\n"
        "1 of 20 modules changed\nhopper.png\n$",
        shell_out, 0, 0));
    shell(0, "marbles art diff old old -o changes");
    assert_folder_holds("changes", "");
    assert_bad_input(
        "marbles art diff changes old",
        "changes is not a sheet from marbles art sheet (sheet.ini: No such file or directory)");
}

#define NOT_OURS " exists and marbles did not make it; use another name, or --force"

static void only_our_own_files_are_replaced_or_removed(void **state)
{
    (void)state;
    put_file("mine/a.module", "height 8\nline 0,2 8,4\n");
    put_file("mine/art.txt", "notes");
    assert_bad_input("marbles art bake --modules mine --seeds 1-1", "mine/art.txt" NOT_OURS);
    shell(0, "marbles art bake --modules mine --seeds 1-1 --force");

    put_file("01-bowl.png", "a photo");
    assert_bad_input("marbles art sheet -o . --seed-count 1", "./01-bowl.png" NOT_OURS);
    assert_folder_holds(".", "01-bowl.png mine");
    // The new module renumbers all the others.
    shell(0, "marbles art sheet -o . --seed-count 1 --force && cp 01-bowl.png before.png && "
             "marbles art sheet -o . --seed-count 1 --modules mine");
    assert_prints("ls *bowl.png be*", "02-bowl.png\n15-spiral-bowl.png\nbefore.png\n");
}

static void bad_usage_is_refused(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"marbles art bake --seeds 1-100001",
         "a bake uses seeds from 1 to 100000; higher ones are kept for measuring"},
        {"marbles art measure --seeds 100000-100001",
         "seeds up to 100000 are the bake's; measure on higher ones"},
        {"marbles art bake --seeds 9-3",
         "--seeds cannot be '9-3'; give the first and the last, as A-B, from 1 up"},
        {"marbles art sheet", "name the output with -o DIR"},
        {"marbles art probe moat 1,1", "there is no module 'moat'; marbles art sheet shows them"},
        {"marbles art probe 01-bowl.png 504,1",
         "give a pixel as X,Y after the module; its image is 504x468 at this --zoom"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_bad_input(cases[i][0], cases[i][1]);
    assert_prints("ls -A", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(own_modules_are_checked_baked_and_measured),
        inside_test(a_diff_finds_and_prices_the_one_module_that_changed),
        inside_test(only_our_own_files_are_replaced_or_removed),
        inside_test(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
