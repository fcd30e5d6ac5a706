// The public calls for episodes.
#include <locale.h>
#include <marbles/episode.h>

#include "inside.h"

static const marbles_setting tiny[] = {
    {"picture", "procedural:sunset"}, {"lanes", "3"}, {"rows", "2"}, {"colors", "2"}, {0}};
static const marbles_film_options frames = {.path = "frames",
                                            .form = MARBLES_FRAMES,
                                            .quality = MARBLES_DRAFT,
                                            .width = 18,
                                            .height = 32,
                                            .from = 1,
                                            .to = 1.1,
                                            .cpu_only = true};
static marbles_error error;

#define assert_refused(call, words)                \
    do {                                           \
        assert_false(call);                        \
        assert_string_equal(error.message, words); \
        assert_true(error.bad_input);              \
    } while (0)

static void note_stage(void *stages, const char *stage, double done)
{
    assert_between(done, 0, 1);
    if (!g_str_has_suffix(((GString *)stages)->str, stage))
        g_string_append(stages, stage);
}

static void use_decimal_commas(const char *folder)
{
    int status;
    assert_true(g_spawn_command_line_sync("localedef -i de_DE -f ISO-8859-1 ./commas", NULL, NULL,
                                          &status, NULL));
    g_setenv("LOCPATH", folder, true);
    assert_non_null(setlocale(LC_NUMERIC, "commas"));
    g_unsetenv("LOCPATH");
}

static void an_episode_is_made_baked_and_drawn_once(void **state)
{
    g_autoptr(GString) stages = g_string_new(NULL);
    marbles_job job = {.workers = 1, .progress = note_stage, .context = stages};
    marbles_plan plan;
    marbles_report report;
    marbles_film film;
    assert_ok(marbles_episode_create("cat", tiny, &plan, &error), error);
    assert_true(plan.lanes == 3 && plan.rows == 2 && plan.colors == 2);
    assert_ok(marbles_episode_bake("cat", &job, &report, &error), error);
    assert_true(report.marbles == 6 && report.placed == 6 && !report.painted);
    assert_between(report.duration, 1, plan.long_film_length);
    assert_ok(marbles_episode_render("cat", &frames, &job, &film, &error), error);
    assert_true(film.width == 18 && film.height == 32 && film.frames == 3 && film.drawn == 3);
    assert_true(g_file_test("frames/00032.png", G_FILE_TEST_EXISTS));
    assert_string_equal(stages->str, "bakingrender");

    use_decimal_commas(*state);
    assert_ok(marbles_episode_render("cat", &frames, NULL, &film, &error), error);
    assert_int_equal(film.drawn, 0);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_NUMERIC, "C"));

    marbles_film_options faster = frames;
    faster.settings = (marbles_setting[]){{"fps", "60"}, {0}};
    assert_ok(marbles_episode_render("cat", &faster, &job, &film, &error), error);
    assert_true(film.fps == 60 && film.drawn == 6);
}

static bool count_down(void *asks_left)
{
    return (*(int *)asks_left)-- == 0;
}

static void a_cancelled_call_loses_nothing(void **state)
{
    (void)state;
    int asks_left = 100;
    marbles_job job = {.cancelled = count_down, .context = &asks_left};
    assert_ok(marbles_episode_create("cat", tiny, NULL, &error), error);
    assert_false(marbles_episode_bake("cat", &job, NULL, &error));
    assert_string_equal(error.message, "the job was cancelled");
    assert_false(error.bad_input);
    assert_folder_holds("cat", "episode.ini");
    assert_ok(marbles_episode_bake("cat", &job, NULL, &error), error);

    asks_left = 2;
    assert_false(marbles_episode_render("cat", &frames, &job, NULL, &error));
    assert_string_equal(error.message, "the job was cancelled");
    assert_folder_holds("frames", "00030.png 00031.png");
    marbles_film film;
    assert_ok(marbles_episode_render("cat", &frames, &job, &film, &error), error);
    assert_int_equal(film.drawn, 1);

    marbles_film_options video = frames;
    video.form = MARBLES_VIDEO;
    video.path = "cat.mp4";
    video.from = 3.9;
    video.to = 4.1;
    asks_left = 4;
    assert_false(marbles_episode_render("cat", &video, &job, NULL, &error));
    assert_folder_holds(".", "cat frames");
    assert_ok(marbles_episode_render("cat", &video, &job, &film, &error), error);
    assert_true(film.frames == 6 && film.drawn == 3);
}

static void wrong_settings_are_named(void **state)
{
    (void)state;
    marbles_setting unknown[] = {{"lane", "3"}, {0}}, empty[] = {{"rows", NULL}, {0}},
                    twice[] = {{"rows", "2"}, {"rows", "3"}, {0}};
    assert_refused(marbles_episode_create("cat", unknown, NULL, &error),
                   "the setting 'lane' is not a key of episode.ini");
    assert_refused(marbles_episode_create("cat", empty, NULL, &error),
                   "the setting 'rows' has no value");
    assert_refused(marbles_episode_create("cat", twice, NULL, &error),
                   "the setting 'rows' is given twice");
    assert_refused(marbles_episode_create(NULL, tiny, NULL, &error), "folder is NULL or empty");
    assert_false(marbles_episode_create("cat", NULL, NULL, NULL));
    assert_false(g_file_test("cat", G_FILE_TEST_EXISTS));
}

#define assert_film_refused(words, ...)                                                          \
    assert_refused(                                                                              \
        marbles_episode_render("cat", &(marbles_film_options){__VA_ARGS__}, NULL, NULL, &error), \
        words)

static void wrong_options_are_named(void **state)
{
    (void)state;
    assert_refused(marbles_episode_bake("cat", &(marbles_job){.workers = -1}, NULL, &error),
                   "workers cannot be -1; use 0 to 1024");
    assert_refused(marbles_episode_render("cat", NULL, NULL, NULL, &error),
                   "path is NULL or empty");
    assert_film_refused("form cannot be 4; use 0 to 3", .path = "a.mp4", .form = 4);
    assert_film_refused("quality cannot be 3; use 0 to 2", .path = "a.mp4", .quality = 3);
    assert_film_refused("height cannot be 8193; use 0 to 8192", .path = "a.mp4", .height = 8193);
    assert_film_refused("give both width and height, or neither", .path = "a.mp4", .width = 64);
    assert_film_refused("from cannot be nan; use 0 to inf", .path = "a.mp4", .from = NAN);
    assert_film_refused("the setting 'lanes' needs a new bake", .path = "a.mp4",
                        .settings = tiny + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(an_episode_is_made_baked_and_drawn_once),
        inside_test(a_cancelled_call_loses_nothing),
        inside_test(wrong_settings_are_named),
        inside_test(wrong_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
