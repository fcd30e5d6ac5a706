#include <sys/stat.h>

#include "inside.h"
#include "pipeline/staging.h"

static void a_file_changes_only_when_committed(void **state)
{
    (void)state;
    mb_error error;
    put_file("film", "old");
    for (int commit = 0; commit <= 1; commit++) {
        mb_staging *staging = mb_staging_for_file("film", &error);
        put_file(staging->path, "new");
        assert_file_holds("film", "old");
        if (commit)
            assert_ok(mb_staging_commit_file(staging, &error), error);
        mb_staging_destroy(staging);
        assert_folder_holds(".", "film");
        assert_file_holds("film", commit ? "new" : "old");
    }
}

static void a_new_folder_keeps_the_users_own_files(void **state)
{
    (void)state;
    put_file("disk/out/report", "old");
    put_file("disk/out/soundtrack.wav", "old");
    put_file("disk/out/frames/1", "mine");
    assert_int_equal(symlink("disk/out", "out"), 0);
    mb_error error;
    mb_staging *staging = mb_staging_for_folder("out", &error);
    g_autofree char *report = g_build_filename(staging->path, "report", NULL);
    put_file(report, "new");
    assert_ok(mb_staging_commit_folder(staging, staging->target, &error), error);
    mb_staging_destroy(staging);
    assert_true(g_file_test("out", G_FILE_TEST_IS_SYMLINK));
    assert_folder_holds("disk", "out");
    assert_folder_holds("out", "frames report");
    assert_file_holds("out/report", "new");
    assert_file_holds("out/frames/1", "mine");
}

static void a_swap_that_fails_puts_the_earlier_folder_back(void **state)
{
    (void)state;
    put_file("out/report", "old");
    mb_error error;
    mb_staging *staging = mb_staging_for_folder("out", &error);
    assert_int_equal(rmdir(staging->path), 0);
    assert_false(mb_staging_commit_folder(staging, staging->target, &error));
    mb_staging_destroy(staging);
    assert_folder_holds(".", "out");
    assert_file_holds("out/report", "old");
}

static void places_that_cannot_be_written_are_refused(void **state)
{
    (void)state;
    put_file("folder/file", "");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    mb_error error;
    assert_null(mb_staging_for_file("nowhere/film", &error));
    assert_error(error, MB_BAD_INPUT, "cannot write nowhere/film: its folder does not exist");
    assert_null(mb_staging_for_file("folder/file/film", &error));
    assert_error(error, MB_BAD_INPUT, "cannot write folder/file/film: Not a directory");
    assert_null(mb_staging_for_file("folder", &error));
    assert_error(error, MB_BAD_INPUT, "folder exists and is not a file");
    assert_null(mb_staging_for_file("pipe", &error));
    assert_error(error, MB_BAD_INPUT, "pipe exists and is not a file");
    assert_null(mb_staging_for_folder("folder/file", &error));
    assert_error(error, MB_BAD_INPUT, "folder/file exists and is not a folder");
}

static void two_runs_cannot_write_one_place(void **state)
{
    (void)state;
    mb_error error;
    mb_staging *first = mb_staging_for_file("film", &error);
    put_file(first->path, "first");
    assert_null(mb_staging_for_file("./film", &error));
    assert_error(error, MB_FAILED, "another run is writing ./film");
    g_autoptr(mb_staging) other = mb_staging_for_file("other", &error);
    assert_ok(other && mb_staging_commit_file(first, &error), error);
    assert_file_holds("film", "first");
    mb_staging_destroy(first);
}

static void the_next_run_mends_a_swap_that_was_killed(void **state)
{
    (void)state;
    mb_error error;
    for (int swapped = 0; swapped <= 1; swapped++) {
        mb_staging *staging = mb_staging_for_folder("out", &error);
        g_autofree char *mine = g_build_filename(staging->folder, "earlier", "mine", NULL);
        mb_staging_destroy(staging);
        put_file(mine, "precious");
        if (swapped)
            put_file("out/report", "new");
        mb_staging_destroy(mb_staging_for_folder("out", &error));
        assert_folder_holds(".", "out");
        assert_folder_holds("out", swapped ? "mine report" : "mine");
        assert_int_equal(remove("out/mine") + (swapped ? 0 : remove("out")), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(a_file_changes_only_when_committed),
        inside_test(a_new_folder_keeps_the_users_own_files),
        inside_test(a_swap_that_fails_puts_the_earlier_folder_back),
        inside_test(places_that_cannot_be_written_are_refused),
        inside_test(two_runs_cannot_write_one_place),
        inside_test(the_next_run_mends_a_swap_that_was_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
