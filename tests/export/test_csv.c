#include "export/csv.h"
#include "recording/sample_run.h"

// The file ends with a newline, so the last line is empty.
static GStrv export_lines(const mb_recording *recording, double from, double to, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "table.tmp", NULL);
    mb_error error;
    assert_ok(mb_export_csv(recording, from, to, path, &error), error);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_strsplit(text, "\n", -1);
}

static void every_marble_is_listed_at_every_thirtieth_of_a_second(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, RATE + 5);
    g_auto(GStrv) lines = export_lines(recording, 0, INFINITY, *folder);
    assert_int_equal(g_strv_length(lines), 31 * MARBLES + 2);
    assert_string_equal(lines[0], "time,marble,x,y,z,color");
    assert_string_equal(lines[1], "0.000000,0,0.0000,0.0000,-3.0000,#0102ab");
    assert_string_equal(lines[2], "0.000000,1,1.0000,7.0000,0.0000,#ff8000");
    for (int row = 0; row < 31 * MARBLES; row++) {
        g_auto(GStrv) fields = g_strsplit(lines[1 + row], ",", -1);
        int sample = row / MARBLES;
        mb_vec3 position = mb_recording_marble(recording, row % MARBLES, sample / 30.0).position;
        assert_int_equal(g_strv_length(fields), 6);
        assert_near(g_ascii_strtod(fields[0], NULL), sample / 30.0, 1e-6);
        assert_near(g_ascii_strtod(fields[1], NULL), row % MARBLES, 0);
        for (int axis = 0; axis < 3; axis++)
            assert_near(g_ascii_strtod(fields[2 + axis], NULL), position[axis], 6e-5);
    }
    mb_recording_close(recording);
}

static void a_range_includes_both_ends_as_the_table_prints_them(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, RATE);
    g_auto(GStrv) lines = export_lines(recording, 0.066667, 0.133333, *folder);
    assert_int_equal(g_strv_length(lines), 3 * MARBLES + 2);
    assert_true(g_str_has_prefix(lines[1], "0.066667,0,"));
    assert_true(g_str_has_prefix(lines[3 * MARBLES], "0.133333,4,"));
    mb_recording_close(recording);
}

static void an_empty_range_and_a_full_disk_are_errors(void **folder)
{
    mb_recording *recording = open_sample_run(*folder, RATE);
    g_autofree char *path = g_build_filename(*folder, "table.csv", NULL);
    mb_error error;
    const double ranges[][2] = {{2, 3}, {0.5, 0.4}, {0.01, 0.02}, {NAN, 1}, {0, NAN}};
    for (int i = 0; i < MB_COUNT(ranges); i++) {
        assert_false(mb_export_csv(recording, ranges[i][0], ranges[i][1], path, &error));
        assert_error(error, MB_BAD_INPUT, "lasts 1 s");
    }
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    assert_false(mb_export_csv(recording, 0, 0, "/dev/full", &error));
    assert_error(error, MB_FAILED, "No space left");
    mb_recording_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_marble_is_listed_at_every_thirtieth_of_a_second),
        scratch_test(a_range_includes_both_ends_as_the_table_prints_them),
        scratch_test(an_empty_range_and_a_full_disk_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
