#include <sndfile.h>

#include "derby/paint/race_sound.h"
#include "sample.h"

// Fontconfig keeps offsets in place of pointers, so all that it holds looks lost.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

enum {
    WIDTH = 300,
    HEIGHT = 60
};

typedef struct {
    int inked, coloured, right; // pixels, and the furthest inked column
    uint64_t hash;
} ink;

static ink set(mb_painter *painter, const char *text)
{
    mb_error error;
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    g_autoptr(cairo_t) cairo = cairo_create(image);
    mb_display display = {0};
    mb_display_add(&display, (mb_draw){MB_DRAW_TEXT, MB_BLACK, .y = HEIGHT / 2.f, 200, 30});
    assert_ok(mb_painter_paint(painter, cairo, &display, &text, &error), error);
    mb_display_free(&display);
    const uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    ink found = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        found.inked += pixels[i] != 0;
        found.coloured += (pixels[i] & 0xffffff) != 0;
        found.right = pixels[i] ? MAX(found.right, i % WIDTH) : found.right;
        found.hash = found.hash * 31 + pixels[i];
    }
    return found;
}

static void names_are_set_in_any_script_as_plain_text(void **state)
{
    (void)state;
    g_autoptr(mb_painter) painter = mb_painter_create();
    const char *names[] = {"Zoë",   "山田",    "민준", "محمد", "שרה", "प्रिया",
                           "สมชาย", "Дмитрий", "<b>x", "a\nb", "\xff"};
    for (int i = 0; i < MB_COUNT(names); i++) {
        ink found = set(painter, names[i]);
        assert_true(found.inked > 100 && found.coloured == 0);
        assert_near(found.right, mb_painter_text_width(painter, names[i]) * 30, 5);
    }
    // Boxes for missing letters would neither join up nor have colour.
    assert_true(mb_painter_text_width(painter, "لا") <
                0.9f * (mb_painter_text_width(painter, "ل") + mb_painter_text_width(painter, "ا")));
    assert_near(mb_painter_text_width(painter, "山田"), 2, 0.01);
    assert_true(set(painter, "🦊").coloured > 300);
    assert_true(set(painter, "<b>x</b>").hash != set(painter, "x").hash);
    assert_between(set(painter, "Bartholomew Featherstonehaugh").right, 160, 200);
    assert_int_equal(set(painter, "").inked, 0);
}

#define RAMPS "line 0,2 8,4\nline 12,7 4,9"
#define RAMP_SECTIONS "right 0.38,0.38\nleft 0.38,0.38"

static const char *const tickets[] = {"Ann", "Bo", "Ann", "Cy", "Ann", "Bo"};

static void the_result_lists_each_person_once_in_the_kernels_order(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_art) art = sample_art(RAMPS, RAMP_SECTIONS);
    mb_race_video_options options = {art, {.seed = 9}, .names = tickets};
    g_autoptr(mb_broadcast) broadcast = mb_broadcast_create(&options, &error);
    assert_ok(broadcast, error);
    while (mb_broadcast_advance(broadcast)) {
    }
    const mb_show *show = broadcast->show;
    assert_int_equal(broadcast->result_count, 3);
    assert_int_equal(broadcast->results[0].marble, show->ranking[0]);
    for (int i = 1; i < 3; i++) {
        const mb_finisher *result = &broadcast->results[i];
        assert_true(result->time > result[-1].time);
        for (int place = 0; place < show->runners[result->marble].place; place++)
            assert_string_not_equal(tickets[show->ranking[place]], tickets[result->marble]);
    }
    assert_int_equal(show->runners[0].look.color, show->runners[4].look.color);
    assert_int_not_equal(show->runners[0].look.color, show->runners[3].look.color);
}

static void the_standings_never_show_a_person_twice_and_end_as_the_result(void **state)
{
    (void)state;
    mb_error error;
    g_autoptr(mb_art) art = sample_art(RAMPS, RAMP_SECTIONS);
    mb_race_video_options options = {art, {.seed = 9}, .names = tickets};
    g_autoptr(mb_broadcast) broadcast = mb_broadcast_create(&options, &error);
    assert_ok(broadcast, error);
    mb_standing rows[3] = {0};
    int fades = 0;
    while (mb_broadcast_advance(broadcast)) {
        assert_int_equal(broadcast->standings.count, 3);
        for (int i = 0; i < 3; i++) {
            mb_standing before = rows[i];
            rows[i] = mb_standings_row(&broadcast->standings, i, mb_broadcast_seconds(broadcast));
            fades += rows[i].opacity < 1;
            if (rows[i].person != before.person)
                assert_true(before.opacity < 0.5f);
            if (rows[i].finished)
                assert_string_equal(tickets[rows[i].person], tickets[broadcast->results[i].marble]);
            for (int above = 0; above < i; above++)
                assert_string_not_equal(tickets[rows[above].person], tickets[rows[i].person]);
        }
    }
    assert_true(fades > 0 && rows[2].finished);
}

static void the_first_sound_is_the_first_hit(void **state)
{
    mb_error error;
    g_autoptr(mb_art) art = sample_art(RAMPS, RAMP_SECTIONS);
    g_autofree char *path = g_build_filename(*state, "race.wav", NULL);
    mb_race_video_options options = {art, {.seed = 9}, .names = tickets};
    g_autoptr(mb_broadcast) broadcast = mb_broadcast_create(&options, &error);
    assert_ok(broadcast && mb_race_sound_write(broadcast, path, &error), error);

    // It is heard in the frame that shows a marble stop gaining speed.
    g_autoptr(mb_broadcast) seen = mb_broadcast_create(&options, &error);
    for (bool hit = false; !hit;) {
        float speeds[6];
        for (int i = 0; i < 6; i++)
            speeds[i] = seen->show->after[i].vy;
        assert_true(mb_broadcast_advance(seen));
        for (int i = 0; i < 6; i++)
            hit |= seen->show->after[i].vy < speeds[i];
    }
    SF_INFO format = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &format);
    assert_near((double)format.frames / format.samplerate, mb_broadcast_seconds(broadcast), 1e-3);
    int silent = 0;
    for (float ears[2]; sf_readf_float(file, ears, 1) && fabsf(ears[0]) + fabsf(ears[1]) < 0.01f;)
        silent++;
    sf_close(file);
    assert_between((double)silent / format.samplerate - mb_broadcast_seconds(seen), -1.1 / 30,
                   0.2 / 30);
}

static void the_video_has_picture_and_sound_of_one_length(void **state)
{
    mb_error error;
    g_autoptr(mb_art) art = sample_art(RAMPS, RAMP_SECTIONS);
    g_autofree char *path = g_build_filename(*state, "race.mp4", NULL), *said = NULL;
    mb_race_video_options options = {art, {.seed = 9}, tickets, .width = 108, .height = 192};
    assert_ok(mb_race_video_write(&options, path, &error), error);
    char *probe[] = {"ffprobe", "-v", "error", "-show_entries", "stream=width,duration", "-of",
                     "csv=p=0", path, NULL};
    assert_true(
        g_spawn_sync(NULL, probe, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &said, NULL, NULL, NULL));
    g_auto(GStrv) fields = g_strsplit_set(said, ",\n", 4);
    assert_string_equal(fields[0], "108");
    assert_between(g_ascii_strtod(fields[1], NULL), 9, 20);
    assert_near(g_ascii_strtod(fields[2], NULL), g_ascii_strtod(fields[1], NULL), 0.05);

    options.width = 107;
    assert_false(mb_race_video_write(&options, path, &error));
    assert_error(error, MB_BAD_INPUT, "even width");
    assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_set_in_any_script_as_plain_text),
        cmocka_unit_test(the_result_lists_each_person_once_in_the_kernels_order),
        cmocka_unit_test(the_standings_never_show_a_person_twice_and_end_as_the_result),
        scratch_test(the_first_sound_is_the_first_hit),
        scratch_test(the_video_has_picture_and_sound_of_one_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
