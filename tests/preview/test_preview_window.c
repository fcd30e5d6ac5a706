// A user works a real window, and its screenshots are compared with the frames of the film. The
// tests share the window, and run in order.
#include "desktop.h"

// The picture, in pixels.
enum {
    SHRINKING = 15, // from the film's frame
    WIDTH = 1080 / SHRINKING,
    HEIGHT = 1920 / SHRINKING,
    LEFT = (WINDOW_WIDTH - WIDTH) / 2,
    BYTES = 3 * WIDTH * HEIGHT,
    TIMELINE_Y = HEIGHT + 14,
    TIMELINE_LEFT = 14,
    TIMELINE_LENGTH = WINDOW_WIDTH - 2 * TIMELINE_LEFT,
};
#define ALARM_RED 0x8c1d18

typedef struct {
    uint8_t bytes[BYTES];
} picture;

// As `marbles render` draws it, without titles. `camera` may be NULL.
static picture film_frame(int frame, const char *camera)
{
    g_autoptr(mb_take) take = take_with(MB_KEY_CAMERA, camera);
    mb_render_options look = take->production->look;
    look.width = WIDTH;
    look.height = HEIGHT;
    look.quality = MB_QUALITY_DRAFT;
    mb_error error;
    mb_renderer *renderer = mb_renderer_create(take->production->recording, &look, &error);
    assert_ok(renderer, error);
    const uint8_t *bytes = mb_render_frame(renderer, frame / 30.0, &error);
    assert_ok(bytes, error);
    picture drawn = *(const picture *)bytes;
    mb_renderer_destroy(renderer);
    return drawn;
}

static int last_frame(void)
{
    g_autoptr(mb_take) take = take_with(MB_KEY_CAMERA, NULL);
    return mb_production_frames(take->production) - 1;
}

// Lays the film's titles at its full size, and shrinks the result.
static picture titled(const picture *bare, int frame)
{
    g_autofree uint8_t *large = g_malloc(3UL * 1080 * 1920);
    for (int i = 0; i < 1080 * 1920; i++)
        memcpy(large + 3 * i,
               bare->bytes + 3 * (i / 1080 / SHRINKING * WIDTH + i % 1080 / SHRINKING), 3);
    g_autoptr(mb_take) take = take_with(MB_KEY_CAMERA, NULL);
    mb_titles_lay(&take->production->titles, frame / 30.0, large);
    picture small;
    for (int i = 0; i < BYTES; i++) {
        int corner = (i / 3 / WIDTH * 1080 + i / 3 % WIDTH) * SHRINKING, sum = 0;
        for (int at = 0; at < SHRINKING * SHRINKING; at++)
            sum += large[3 * (corner + at / SHRINKING * 1080 + at % SHRINKING) + i % 3];
        small.bytes[i] = sum / (SHRINKING * SHRINKING);
    }
    return small;
}

static picture on_screen(void)
{
    g_autofree uint32_t *screen = screenshot();
    picture seen;
    for (int i = 0; i < BYTES; i++)
        seen.bytes[i] =
            screen[i / 3 / WIDTH * SCREEN_WIDTH + LEFT + i / 3 % WIDTH] >> (16 - i % 3 * 8);
    return seen;
}

// The mean, in steps of sRGB.
static double difference(picture a, picture b)
{
    double sum = 0;
    for (int i = 0; i < BYTES; i++)
        sum += abs(a.bytes[i] - b.bytes[i]);
    return sum / BYTES;
}

static void expect_frame(int frame, const char *camera)
{
    picture expected = film_frame(frame, camera);
    wait_until(difference(on_screen(), expected) == 0);
}

static void it_opens_on_the_films_first_frame_and_title(void **state)
{
    (void)state;
    set_film_keys("title = Can you guess what it is?\nhold = 0.5");
    open_preview();
    picture bare = film_frame(0, NULL), expected = titled(&bare, 0);
    assert_between(difference(bare, expected), 2, 255);
    wait_until(difference(on_screen(), expected) < 0.2);
    set_film_keys("hold = 0.5");
    expect_frame(0, NULL);
}

static void arrows_step_and_the_timeline_scrubs(void **state)
{
    (void)state;
    assert_between(difference(film_frame(32, NULL), film_frame(31, NULL)), 0.1, 255);
    user("key shift+Right Right Right");
    expect_frame(32, NULL);
    user("key Left");
    expect_frame(31, NULL);
    user("mousemove %d %d mousedown 1", TIMELINE_LEFT + TIMELINE_LENGTH / 2, TIMELINE_Y);
    expect_frame((int)lround(last_frame() / 2.0), NULL);
    user("mousemove %d 10 mouseup 1", TIMELINE_LEFT + TIMELINE_LENGTH / 4);
    expect_frame((int)lround(last_frame() / 4.0), NULL);
    user("key Home Left Up");
    expect_frame(30, NULL);
}

static void the_printed_key_is_the_view_that_the_mouse_chose(void **state)
{
    (void)state;
    user("mousemove 240 60 mousedown 1 mousemove 220 70 mouseup 1 click 4 "
         "mousedown 3 mousemove 225 60 mouseup 3 key k");
    wait_until(has_said("out.txt", "\n"));
    g_autofree char *line = file_text("out.txt");
    assert_true(g_str_has_prefix(line, "camera = 1 "));
    picture expected = film_frame(30, g_strchomp(line) + strlen("camera = "));
    assert_between(difference(expected, film_frame(30, NULL)), 8, 255);
    // The key's numbers are rounded.
    wait_until(difference(on_screen(), expected) < 1);
    user("key Escape");
    expect_frame(30, NULL);
}

static void t_switches_to_the_path_tracer_and_back(void **state)
{
    (void)state;
    picture draft = on_screen();
    user("key t");
    wait_until(difference(on_screen(), draft) > 1);
    assert_between(difference(on_screen(), draft), 0, 20);
    user("key t");
    expect_frame(30, NULL);
}

static void a_mistake_in_the_settings_is_shown_and_loses_nothing(void **state)
{
    (void)state;
    picture next = film_frame(31, NULL);
    set_film_keys("hold = 0.5\ncamera = 0 <attic>");
    wait_until(pixel_at(2, 2) == ALARM_RED);
    assert_true(has_said("err.txt", "marbles: e/episode.ini:5: "));
    user("key Right");
    int lower = BYTES * 3 / 4; // clear of the message
    wait_until(memcmp(on_screen().bytes + lower, next.bytes + lower, BYTES - lower) == 0);
    set_film_keys("hold = 0.5\ncamera = 0 picture yaw 30, end+1 machine");
    expect_frame(31, NULL);
}

static void space_plays_with_sound_and_pauses(void **state)
{
    (void)state;
    assert_int_equal(silence_in("played.raw", 1), -1);
    // The sound may not be made yet. A step pauses it.
    until(silence_in("played.raw", 1) >= 0) user("key Right Home Up space sleep 0.2");
    user("key End Left Down");
    expect_frame(last_frame() - 31, NULL);
    assert_between(difference(on_screen(), film_frame(last_frame(), NULL)), 0.1, 255);
    user("key space");
    expect_frame(last_frame(), NULL);
    user("key Home space space Home");
    expect_frame(0, NULL);
}

static void q_closes_it(void **state)
{
    (void)state;
    user("key q");
    bool clean = g_subprocess_wait_check(preview, NULL, NULL);
    g_autofree char *said = file_text("err.txt");
    if (!clean)
        fail_msg("%s", said);
}

static void it_measures_itself_and_does_without_a_sound_device(void **state)
{
    (void)state;
    shell(0, "SDL_AUDIODRIVER=absent marbles preview e --from 1 --play 0.3 --workers 1 --json");
    assert_non_null(strstr(shell_err, "the preview is silent"));
    assert_between(printed_number("played_s"), 0.3, INFINITY);
    assert_near(printed_number("frames_per_s") * printed_number("played_s"),
                printed_number("frames"), 1e-6);
}

static void no_display_and_bad_times_are_explained(void **state)
{
    (void)state;
    shell(1, "SDL_VIDEODRIVER=x11 DISPLAY= marbles preview e");
    assert_non_null(strstr(shell_err, "marbles: preview finds no display"));
    shell(2, "marbles preview e --from 999");
    assert_non_null(strstr(shell_err, "--from 999 is past the film's end"));
    assert_bad_input("marbles preview e --play 0", "--play cannot be '0'; use more than 0 seconds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_on_the_films_first_frame_and_title),
        cmocka_unit_test(arrows_step_and_the_timeline_scrubs),
        cmocka_unit_test(the_printed_key_is_the_view_that_the_mouse_chose),
        cmocka_unit_test(t_switches_to_the_path_tracer_and_back),
        cmocka_unit_test(a_mistake_in_the_settings_is_shown_and_loses_nothing),
        cmocka_unit_test(space_plays_with_sound_and_pauses),
        cmocka_unit_test(q_closes_it),
        cmocka_unit_test(it_measures_itself_and_does_without_a_sound_device),
        cmocka_unit_test(no_display_and_bad_times_are_explained),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
