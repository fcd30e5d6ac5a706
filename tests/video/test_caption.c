#include <string.h>

#include "base/array.h"
#include "scratch.h"
#include "video/caption.h"

enum {
    GREY = 128
};

typedef struct {
    int left, top, right, bottom; // of what changed, as far as and including these
    int white;                    // pixels
} trace;

static trace lay(const char *text, int width, int height, float opacity)
{
    mb_error error;
    mb_caption *caption = mb_caption_create(text, mb_safe_caption_area(width, height), &error);
    assert_ok(caption, error);
    g_autofree uint8_t *pixels = memset(g_malloc(3UL * width * height), GREY, 3UL * width * height);
    mb_caption_lay(caption, opacity, pixels, width);
    mb_caption_destroy(caption);
    trace seen = {width, height, -1, -1, 0};
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        if (pixels[3 * i] != GREY)
            seen = (trace){MIN(seen.left, x), MIN(seen.top, y), MAX(seen.right, x), y,
                           seen.white + (pixels[3 * i] > 240)};
    }
    return seen;
}

static void any_script_and_length_stays_clear_of_the_apps_buttons(void **state)
{
    (void)state;
    g_autofree char *one_word = g_strnfill(200, 'W');
    const char *texts[] = {"Hi",
                           "これは何の絵でしょう？最後まで見てね 🚀",
                           "ما هذه الصورة؟",
                           "यह किसकी तस्वीर है?",
                           "นี่คือรูปอะไร",
                           "1\\n2\\n3\\n4\\n5\\n6\\n7",
                           one_word};
    for (int i = 0; i < MB_COUNT(texts); i++) {
        trace tall = lay(texts[i], 1080, 1920, 1);
        assert_true(tall.left >= 192 && tall.right < 1080 - 192);
        assert_true(tall.top >= 288 && tall.bottom < 1920 - 672);
        assert_near(tall.left + tall.right, 1079, 2);
        assert_true(tall.white > 400);
        trace wide = lay(texts[i], 640, 360, 1);
        assert_true(wide.left >= 64 && wide.right < 640 - 64 && wide.bottom < 0.91 * 360);
        assert_true(lay(texts[i], 2, 2, 1).white == 0);
    }
}

static void text_stays_text(void **state)
{
    (void)state;
    assert_true(lay("<b>I</b>", 540, 960, 1).white > 2 * lay("I", 540, 960, 1).white);
    // An emoji font has these too, in dark grey.
    assert_true(lay("#1", 540, 960, 1).white > 200);
    assert_int_equal(lay("Hi", 540, 960, 0).right, -1);
    assert_int_equal(lay("Hi", 540, 960, 0.5f).white, 0);
}

static void a_letter_that_no_font_has_is_refused(void **state)
{
    (void)state;
    mb_error error;
    assert_null(mb_caption_create("a\U0010FF00", mb_safe_caption_area(540, 960), &error));
    assert_error(error, MB_BAD_INPUT, "no installed font has every character");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_and_length_stays_clear_of_the_apps_buttons),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(a_letter_that_no_font_has_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
