// Sizes are chosen for a stand-in machine, whose length is a known function of its size.
#include "base/array.h"
#include "inside.h"
#include "pipeline/design.h"

static int plans;
static char note[256];

static double seconds_for(int lanes, int rows, int groups)
{
    return (8 + 2 * rows + 0.02 * rows * rows) * lanes / groups;
}

static bool plan(const mb_bake_options *options, mb_plan *odds, mb_error *error)
{
    (void)error;
    double seconds = seconds_for(options->target->lanes, options->target->rows, options->groups);
    *odds = (mb_plan){seconds, 1.1 * seconds};
    plans++;
    return true;
}

static bool check_groups(int lanes, int groups, mb_error *error)
{
    return (groups <= lanes && lanes <= 3 * groups) || mb_fail(error, MB_BAD_INPUT, "no");
}

static int one_a_lane(int lanes)
{
    return lanes;
}

static float aspect(int lanes, int rows)
{
    return 1.25f * (float)lanes / (float)rows;
}

static const mb_machine machines[] = {
    {.name = "stand-in",
     .lanes = {1, 80, 30},
     .rows = {1, 80, 30},
     .max_marbles = 4000,
     .check_groups = check_groups,
     .default_groups = one_a_lane,
     .aspect = aspect,
     .plan = plan},
    {0},
};

static void take_note(const char *text)
{
    g_strlcpy(note, text, sizeof note);
}

// For a picture of this many pixels, in which each differs from the one before it.
static bool design_for(int width, int height, const char *settings, mb_design *design,
                       mb_error *error)
{
    g_autoptr(GString) picture = g_string_new(NULL);
    g_string_printf(picture, "P2 %d %d 255\n", width, height);
    for (int i = 0; i < width * height; i++)
        g_string_append(picture, i % 2 ? "0\n" : "255\n");
    put_file("p.pgm", picture->str);
    g_autofree char *text =
        g_strconcat(settings, strstr(settings, "picture") ? "" : "\npicture = p.pgm", NULL);
    put_file("episode.ini", text);
    g_auto(mb_episode) episode = {0};
    assert_ok(mb_episode_read(".", NULL, machines, &episode, error), *error);
    plans = 0;
    note[0] = 0;
    return mb_design_create(&episode, (mb_run){.workers = 1, .note = take_note}, design, error);
}

static void assert_size(int width, int height, const char *settings, int lanes, int rows,
                        const char *words)
{
    g_auto(mb_design) design = {0};
    mb_error error;
    assert_ok(design_for(width, height, settings, &design, &error), error);
    if (design.target.lanes != lanes || design.target.rows != rows)
        fail_msg("'%s' gave %dx%d", settings, design.target.lanes, design.target.rows);
    assert_in_range(plans, 1, 5);
    if (*words ? !strstr(note, words) : *note)
        fail_msg("'%s' noted '%s'", settings, note);
}

static void the_sharpest_size_that_safely_fits_is_chosen(void **state)
{
    (void)state;
    for (int limit = 20; limit <= 240; limit += 20) {
        int rows = 1;
        while (1.1 * seconds_for(1, rows + 1, 1) + 0.7 + 5 <= limit)
            rows++;
        g_autofree char *settings = g_strdup_printf("hold = 5\nmax-length = %d", limit);
        assert_size(125, 100, settings, rows, rows, "");
    }
}

static void the_size_has_the_pictures_shape_within_the_machines_limits(void **state)
{
    (void)state;
    assert_size(100, 200, "", 20, 50, "");
    assert_size(500, 100, "", 80, 20, "");
    assert_size(125, 100, "max-length = 3600", 63, 63, "");
    assert_size(100, 200, "lanes = 10", 10, 25, "");
    assert_size(100, 200, "rows = 10", 4, 10, "");
    assert_size(125, 100, "groups = 4", 12, 12, "");
    assert_size(1, 1, "picture = procedural:sunset", 30, 30, "");
    assert_size(1, 1, "picture = procedural:sunset\nmax-length = 60", 18, 18, "");
}

static void pixel_art_gets_its_own_size_if_there_is_time(void **state)
{
    (void)state;
    assert_size(16, 24, "", 16, 24, "");
    assert_size(16, 24, "lanes = 16", 16, 24, "");
    assert_size(16, 24, "max-length = 60", 10, 18, "own 16x24 pixels may take 78 s");
}

static void a_size_that_will_run_long_is_kept_with_a_note(void **state)
{
    (void)state;
    assert_size(125, 100, "rows = 50", 50, 50, "");
    assert_size(125, 100, "rows = 52", 52, 52, "about 170 s, which may run over");
    assert_size(125, 100, "rows = 60", 60, 60, "about 204 s, which is over");
    g_auto(mb_design) design = {0};
    mb_error error;
    assert_false(design_for(125, 100, "max-length = 10", &design, &error));
    assert_error(error, MB_BAD_INPUT, "no film fits in 10 s: even 1x1 marbles may take 15 s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(the_sharpest_size_that_safely_fits_is_chosen),
        inside_test(the_size_has_the_pictures_shape_within_the_machines_limits),
        inside_test(pixel_art_gets_its_own_size_if_there_is_time),
        inside_test(a_size_that_will_run_long_is_kept_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
