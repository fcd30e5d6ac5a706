// Pictures and sound follow the player, on a clock that the tests move themselves.
#include "episode.h"
#include "preview/reel.h"
#include "preview/speaker.h"

static const mb_size full = {18, 32};

// Does all that can be done before the clock moves. Returns the frame on show.
static int settle(mb_reel *reel, const mb_player *player)
{
    mb_error error;
    bool fresh;
    wait_until(mb_reel_turn(reel, player, full, &fresh, &error) && !reel->drawing);
    return reel->shown->view.frame;
}

static void each_picture_shows_at_its_time(void **state)
{
    (void)state;
    for (int stride = 1; stride <= 2; stride++) {
        mb_player player = {.take = take_with(MB_KEY_FPS, stride == 1 ? "30" : "60")};
        mb_reel reel;
        mb_reel_create(&reel);
        assert_int_equal(settle(&reel, &player), 0);
        mb_player_play_or_pause(&player);
        for (int tick = 0; tick < 8; tick++) {
            mb_player_tick(&player, tick / 30.0);
            assert_int_equal(settle(&reel, &player), tick * stride);
        }
        // A stall skips pictures, and does not slow the film.
        mb_player_tick(&player, 1);
        settle(&reel, &player);
        mb_player_tick(&player, 31 / 30.0);
        assert_int_equal(settle(&reel, &player), 31 * stride);
        // What was drawn ahead is dropped after a jump back, and at a pause.
        mb_player_seek(&player, 0.2);
        settle(&reel, &player);
        mb_player_tick(&player, 32 / 30.0);
        assert_int_equal(settle(&reel, &player), 7 * stride);
        mb_player_play_or_pause(&player);
        mb_player_tick(&player, 9);
        assert_int_equal(settle(&reel, &player), 7 * stride);
        assert_int_equal(reel.waiting.length, 0);
        mb_reel_destroy(&reel);
        mb_player_destroy(&player);
    }
}

static void a_picture_at_rest_is_sharpened_and_then_refined(void **state)
{
    (void)state;
    mb_player player = {.take = take_with(MB_KEY_FPS, "30"), .time = 1};
    mb_reel reel;
    mb_reel_create(&reel);
    const mb_size large = {4, 2000};
    mb_error error;
    bool fresh;
    for (int traced = 0; traced < 2; traced++) {
        player.traced = traced;
        wait_until(mb_reel_turn(&reel, &player, large, &fresh, &error) && !reel.drawing);
        assert_between(reel.shown->pixels->h, 1, 500);
        mb_player_tick(&player, player.now + 1);
        wait_until(mb_reel_turn(&reel, &player, large, &fresh, &error) &&
                   reel.shown->pixels->h == large.height && reel.shown->view.round == 3 * traced);
        assert_int_equal(reel.drawing, traced);
    }
    mb_reel_destroy(&reel);
    mb_player_destroy(&player);
}

static void the_film_stops_at_its_end_and_starts_again(void **state)
{
    (void)state;
    mb_player player = {.take = take_with(MB_KEY_HOLD, "9"), .playing = true};
    int last = mb_player_last_frame(&player);
    mb_player_tick(&player, 1000);
    assert_true(!player.playing && mb_player_frame(&player) == last);
    mb_player_retake(&player, take_with(MB_KEY_HOLD, "1"));
    assert_int_equal(mb_player_frame(&player), last - 8 * 30);
    mb_player_play_or_pause(&player);
    assert_true(player.playing && player.time == 0);
    mb_player_destroy(&player);
}

static void a_save_or_a_new_bake_is_noticed_once_it_has_settled(void **state)
{
    (void)state;
    mb_take *open_meanwhile = take_with(MB_KEY_FPS, "30");
    mb_watch watch = mb_watch_create("e");
    assert_false(mb_watch_changed(&watch, 1));
    assert_int_equal(remove("e/episode.ini"), 0);
    assert_false(mb_watch_changed(&watch, 2));
    set_film_keys("");
    assert_false(mb_watch_changed(&watch, 3));
    assert_true(mb_watch_changed(&watch, 4));
    assert_false(mb_watch_changed(&watch, 5));
    shell(0, "marbles bake e --redo --workers 1");
    assert_false(mb_watch_changed(&watch, 6));
    assert_true(mb_watch_changed(&watch, 7));
    mb_watch_destroy(&watch);
    mb_take_release(open_meanwhile);
}

enum {
    HEARD_BYTES = 4096
};

// The first sound that comes out, once the player has been started at 1 s.
static void assert_plays(mb_take *take, const char *expected_path)
{
    mb_player player = {.take = take, .time = 1};
    mb_error error;
    mb_speaker *speaker = mb_speaker_create(&error);
    assert_ok(speaker, error);
    wait_until(!mb_speaker_follow(speaker, &player, &error) || !mb_speaker_busy(speaker));
    assert_int_equal(silence_in("played.raw", 1), -1);
    player.playing = true;
    assert_ok(mb_speaker_follow(speaker, &player, &error), error);
    wait_until(silence_in("played.raw", HEARD_BYTES) >= 0);
    mb_speaker_destroy(speaker);
    mb_player_destroy(&player);
    g_autofree char *played = file_text("played.raw"), *expected = file_text(expected_path);
    assert_memory_equal(played + silence_in("played.raw", HEARD_BYTES),
                        expected + silence_in(expected_path, HEARD_BYTES), HEARD_BYTES);
}

static void the_sound_is_the_films_own(void **state)
{
    (void)state;
    g_setenv("SDL_AUDIODRIVER", "disk", TRUE);
    g_setenv("SDL_DISKAUDIOFILE", "played.raw", TRUE);
#define FROM_ONE_SECOND " -af atrim=start_sample=48000 -f s16le "
    shell(0, "marbles soundtrack e && ffmpeg -i e/out/soundtrack.wav" FROM_ONE_SECOND "plain.raw");
    assert_plays(take_with(MB_KEY_FPS, "30"), "plain.raw");
    shell(0, "ffmpeg -f lavfi -i sine=d=1 song.wav && marbles render e --music song.wav "
             "--quality draft --size 18x32 --to 1.5 --workers 1 -o e.mp4 && "
             "ffmpeg -i e.mp4" FROM_ONE_SECOND "mixed.raw");
    assert_plays(take_with(MB_KEY_MUSIC, "song.wav"), "mixed.raw");
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_picture_shows_at_its_time),
        cmocka_unit_test(a_picture_at_rest_is_sharpened_and_then_refined),
        cmocka_unit_test(the_film_stops_at_its_end_and_starts_again),
        cmocka_unit_test(a_save_or_a_new_bake_is_noticed_once_it_has_settled),
        cmocka_unit_test(the_sound_is_the_films_own),
    };
    return cmocka_run_group_tests(tests, bake_once, inside_leave);
}
