// The linker routes the pipeline's bakes through this file, which runs the real machine and then
// spoils its result.
#include "inside.h"
#include "machines/sorter/sorter.h"
#include "picture/resample.h"
#include "pipeline/sort.h"

static enum {
    NO_MISHAP,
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
    if (mishap != NO_MISHAP)
        result->correct--;
    if (mishap == STALL) {
        result->stall = strdup("lane 1 wants red");
        mb_recording *recording = mb_recording_open(folder, error);
        mb_vec3 marble = mb_recording_marble(recording, 0, result->duration).position;
        result->stall_place = mb_around_marble(marble, result->marble_radius);
        mb_recording_close(recording);
    }
    return true;
}

static bool bake(mb_error *error)
{
    mb_bake_result result;
    bool baked = mb_bake("e", (mb_run){.workers = 1, .redo = true}, &result, error);
    mb_bake_result_destroy(&result);
    return baked;
}

static void assert_opens(const char *folder)
{
    mb_error error;
    g_autoptr(mb_production) production = mb_production_open(folder, NULL, NULL, &error);
    assert_ok(production, error);
}

static void assert_red_in_the_middle(const char *path)
{
    mb_photo still;
    mb_error error;
    assert_ok(mb_photo_read(path, (mb_color){0}, 1, &still, &error), error);
    mb_color middle;
    mb_crop crop = {0.48 * still.width, 0.48 * still.height, 0.04 * still.width,
                    0.04 * still.height};
    mb_resample(&still, crop, (mb_color){0}, 1, 1, &middle);
    g_free(still.light);
    assert_true(middle.r > 80 && middle.r > 1.5 * middle.g && middle.r > 1.5 * middle.b);
}

static void a_failed_bake_leaves_the_earlier_one_whole(void **state)
{
    (void)state;
    mb_error error;
    put_file("e/dot.ppm", "P3 1 1 255 200 30 30\n");
    put_file("e/episode.ini", "picture = dot.ppm\nlanes = 2\nrows = 1\n");
    mishap = NO_MISHAP;
    assert_ok(bake(&error), error);
    put_file("e/out/soundtrack.wav", "earlier");
    g_autofree char *report = file_text("e/out/report.json");

    mishap = FULL_DISK;
    assert_false(bake(&error));
    assert_folder_holds("e", "dot.ppm episode.ini out");

    mishap = STALL;
    assert_false(bake(&error));
    assert_error(error, MB_FAILED, "the machine stalled after");
    assert_error(error, MB_FAILED,
                 "1 of 2 marbles right. e/stalled/out/stall.png shows the place.");
    assert_error(error, MB_FAILED, "To watch it: marbles render 'e/stalled'");
    assert_red_in_the_middle("e/stalled/out/stall.png");
    assert_folder_holds("e", "dot.ppm episode.ini out stalled");
    assert_folder_holds("e/stalled", "episode.ini out picture.ppm");
    g_autofree char *stalled_report = file_text("e/stalled/out/report.json");
    assert_non_null(strstr(stalled_report, "lane 1 wants red"));
    assert_opens("e/stalled");
    assert_opens("e");
    assert_file_holds("e/out/report.json", report);
    assert_file_holds("e/out/soundtrack.wav", "earlier");

    mishap = NO_MISHAP;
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
    mb_film_options options = {MB_FILM_VIDEO, "film.mp4", 0, INFINITY, .force = true};
    mb_bake_result result;
    mb_film_result film;
    mb_error error;
    mishap = WRONG_MARBLE;
    assert_false(mb_sort(&settings, &options, (mb_run){.workers = 1}, &result, &film, &error));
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
