// The linker routes the pipeline's bakes through this file, which runs the real machine and then
// spoils its result.
#include "inside.h"
#include "machines/sorter/sorter.h"
#include "pipeline/sort.h"

static enum {
    NOTHING,
    STALL,
    WRONG_MARBLE,
    FULL_DISK,
} mishap;

__typeof__(mb_sorter_bake) __real_mb_sorter_bake, __wrap_mb_sorter_bake;

bool __wrap_mb_sorter_bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                           mb_bake_result *result, mb_error *error)
{
    if (mishap == FULL_DISK)
        return mb_fail(error, MB_FAILED, "no space");
    assert_ok(__real_mb_sorter_bake(options, folder, progress, result, error), *error);
    if (mishap != NOTHING)
        result->correct--;
    if (mishap == STALL)
        result->stall = strdup("lane 1 wants red");
    return true;
}

static bool bake(mb_error *error)
{
    mb_bake_result result;
    bool baked = mb_bake("e", (mb_run){.workers = 1}, &result, error);
    mb_bake_result_destroy(&result);
    return baked;
}

static void assert_opens(const char *folder)
{
    mb_error error;
    mb_recording *recording = mb_bake_open(folder, &error);
    assert_ok(recording, error);
    mb_recording_close(recording);
}

static void a_failed_bake_leaves_the_earlier_one_whole(void **state)
{
    (void)state;
    mb_error error;
    put_file("e/dot.ppm", "P3 1 1 255 200 30 30\n");
    put_file("e/episode.ini", "picture = dot.ppm\nlanes = 2\nrows = 1\n");
    mishap = NOTHING;
    assert_ok(bake(&error), error);
    put_file("e/out/soundtrack.wav", "earlier");
    g_autofree char *report = file_text("e/out/report.json");

    mishap = FULL_DISK;
    assert_false(bake(&error));
    assert_folder_holds("e", "dot.ppm episode.ini out");

    mishap = STALL;
    assert_false(bake(&error));
    assert_error(error, MB_FAILED, "the machine stalled after");
    assert_error(error, MB_FAILED, "1 of 2 marbles right. To watch it: marbles render 'e/stalled'");
    assert_folder_holds("e", "dot.ppm episode.ini out stalled");
    assert_folder_holds("e/stalled", "episode.ini out picture.ppm");
    g_autofree char *stalled_report = file_text("e/stalled/out/report.json");
    assert_non_null(strstr(stalled_report, "lane 1 wants red"));
    assert_opens("e/stalled");
    assert_opens("e");
    assert_file_holds("e/out/report.json", report);
    assert_file_holds("e/out/soundtrack.wav", "earlier");

    mishap = NOTHING;
    assert_ok(bake(&error), error);
    assert_false(g_file_test("e/out/soundtrack.wav", G_FILE_TEST_EXISTS));
}

static void sort_keeps_a_wrong_run_beside_its_output(void **state)
{
    (void)state;
    put_file("film.mp4", "earlier");
    mb_settings settings = {
        .values = {
            [MB_KEY_PICTURE] = "procedural:sunset", [MB_KEY_LANES] = "1", [MB_KEY_ROWS] = "1"}};
    mb_film_options options = {MB_FILM_VIDEO, "film.mp4", 0, INFINITY, {.width = 2, .height = 2}};
    mb_bake_result result;
    mb_frame_range frames;
    mb_error error;
    mishap = WRONG_MARBLE;
    assert_false(mb_sort(&settings, &options, (mb_run){.workers = 1}, &result, &frames, &error));
    mb_bake_result_destroy(&result);
    assert_error(error, MB_FAILED,
                 "0 of 1 marbles right. To watch it: marbles render 'film.stalled'");
    assert_folder_holds(".", "film.mp4 film.stalled");
    assert_file_holds("film.mp4", "earlier");
    assert_opens("film.stalled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(a_failed_bake_leaves_the_earlier_one_whole),
        inside_test(sort_keeps_a_wrong_run_beside_its_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
