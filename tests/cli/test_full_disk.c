// A limit on the size of files stands for a full disk.
#include "base/array.h"
#include "cli/shell.h"

#define SMALL " --size 36x64 --quality draft "
#define CHECKSUMS "find . -type f | sort | xargs sha256sum"

static void every_writer_names_its_file_and_keeps_the_earlier_one(void **state)
{
    (void)state;
    const struct {
        const char *command, *again, *file;
    } cases[] = {
        {"marbles bake e", "--redo", "e/out/picture_preview.png"},
        {"marbles soundtrack e", "--redo", "e/out/soundtrack.wav"},
        {"marbles render e" SMALL "--still 1 -o a.png", "--redo", "a.png"},
        {"marbles render e" SMALL "--from 1 --to 1.01 --frames f", "--redo", "f/00030.png"},
        {"marbles export e --to 1 -o a.csv", "", "a.csv"},
        {"marbles export e --to 1 -o a.glb", "", "a.glb"},
        {"marbles race -o a.html", "", "a.html"},
        {"marbles books --races 60 -o b", "", "b"},
    };
    shell(0, "marbles new e --picture procedural:sunset --lanes 2 --rows 2");
    for (int i = 0; i < MB_COUNT(cases); i++) {
        shell(0, cases[i].command);
        shell(0, CHECKSUMS);
        g_autofree char *before = g_strdup(shell_out);
        g_autofree char *starved =
            g_strdup_printf("trap '' XFSZ; ulimit -f 2; %s %s", cases[i].command, cases[i].again);
        shell(1, starved);
        g_autofree char *words = g_strconcat(cases[i].file, ": ", NULL);
        if (!strstr(shell_err, words) || !strstr(shell_err, "File too large") ||
            strstr(shell_err, ".marbles-"))
            fail_msg("`%s` said: %s", starved, shell_err);
        assert_prints(CHECKSUMS, before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(every_writer_names_its_file_and_keeps_the_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
