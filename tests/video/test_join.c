#include "base/array.h"
#include "video/audio.h"
#include "video/join.h"
#include "video/probe.h"
#include "video/video.h"

#define FOLDER "-it's:100%[a]\nfolder"

static bool encode_sound(double duration, double from, double to, const char *music, double gain,
                         mb_error *error)
{
    mb_audio_options options = {.soundtrack = "sound.wav",
                                .length = mb_clock_length(MB_USUAL_CLOCK, duration),
                                .music = music,
                                .music_gain = gain,
                                .from = from,
                                .to = to,
                                .scratch = FOLDER,
                                .path = FOLDER "/sound.m4a"};
    return mb_audio_encode(&options, error);
}

// Frames are black, but for a white one at each hit.
static void write_part(const char *name, int first, int count, int fps, const mb_hit *hits)
{
    mb_error error;
    g_autofree char *path = g_build_filename(FOLDER, name, NULL);
    mb_video_options options = {
        path, SIDE, SIDE, .frame_count = count, .fps = fps, .joinable = true};
    mb_video *video = mb_video_create(&options, &error);
    for (int frame = first; frame < first + count; frame++) {
        uint8_t pixels[FRAME_SIZE] = {0};
        for (int i = 0; i < 3; i++)
            if (lrint(mb_clock_film_time(MB_USUAL_CLOCK, hits[i].time) * fps) == frame)
                memset(pixels, 255, sizeof pixels);
        assert_ok(mb_video_write(video, pixels, &error), error);
    }
    assert_ok(mb_video_finish(video, &error), error);
    mb_video_destroy(video);
}

// Decodes the film, and expects three white frames and a click at the start of each.
static void assert_clicks_on_white_frames(int frame_count, int fps)
{
    g_autoptr(GString) frames = run("ffmpeg -v error -i film.tmp -f rawvideo -pix_fmt gray -");
    g_autoptr(GString) sound = run("ffmpeg -v error -i film.tmp -ac 1 -f f32le -");
    assert_int_equal(frames->len, frame_count * SIDE * SIDE);
    const float *samples = (const float *)sound->str;
    int white = 0;
    for (int frame = 0; frame < frame_count; frame++) {
        if ((uint8_t)frames->str[frame * SIDE * SIDE] < 128)
            continue;
        white++;
        size_t onset = (size_t)(frame - 5) * MB_SOUND_RATE / fps;
        while (onset < sound->len / sizeof(float) && fabsf(samples[onset]) < 0.1f)
            onset++;
        assert_near((double)onset / MB_SOUND_RATE, (double)frame / fps, 0.004);
    }
    assert_int_equal(white, 3);
}

static void clicks_land_on_their_frames_all_through_a_joined_film(void **state)
{
    (void)state;
    const mb_hit hits[] = {hit_on(MB_MARBLE, 0, 1, 0), hit_on(MB_MARBLE, 10.1, 1, 0),
                           hit_on(MB_MARBLE, 20, 1, 0)};
    put_file(FOLDER "/sound.m4a", "");
    write_sound("sound.wav", options_for(hits, 3, 20));
    g_string_free(run("ffmpeg -v error -f lavfi -i sine=200:d=1 hum.flac"), TRUE);
    for (int fps = 30; fps <= 60; fps += 30) {
        const int cuts[] = {7, 8, 10 * fps + 1, 22 * fps};
        mb_video_part parts[] = {{.name = "a.mp4"}, {.name = "b.mp4"}, {.name = "c.mp4"}};
        for (int i = 0; i < MB_COUNT(parts); i++) {
            write_part(parts[i].name, cuts[i], cuts[i + 1] - cuts[i], fps, hits);
            parts[i].seconds = (double)(cuts[i + 1] - cuts[i]) / fps;
        }
        mb_error error;
        assert_ok(encode_sound(20, 7.0 / fps, 22, fps == 60 ? "hum.flac" : NULL, -20, &error),
                  error);
        mb_join_options options = {FOLDER, parts, 3, "sound.m4a", "film.tmp", "a note"};
        assert_ok(mb_video_join(&options, &error), error);
        assert_clicks_on_white_frames(22 * fps - 7, fps);
        g_autoptr(GString) rate = run("ffprobe -v error -select_streams v -of csv=p=0 "
                                      "-show_entries stream=avg_frame_rate film.tmp");
        assert_string_equal(rate->str, fps == 30 ? "30/1\n" : "60/1\n");

        options.path = "/dev/full";
        assert_false(mb_video_join(&options, &error));
        assert_error(error, MB_FAILED, "No space left");
        options.path = "film.tmp";
        put_file(FOLDER "/c.mp4", "damaged");
        assert_false(mb_video_join(&options, &error));
        assert_error(error, MB_FAILED, "c.mp4");
    }
}

static GString *measure(const char *filters)
{
    g_autofree char *command = g_strdup_printf(
        "ffmpeg -i file:%s/sound.m4a -af %s,ebur128=peak=true -f null -", FOLDER, filters);
    return run(command);
}

static void any_music_comes_at_one_level_under_the_clicks(void **state)
{
    (void)state;
    const char *songs[][2] = {
        {"loud.mp3", "ffmpeg -v error -f lavfi -i anoisesrc=c=pink:a=1:d=20:r=44100:s=1 loud.mp3"},
        {"short.m4a", "ffmpeg -v error -f lavfi -i sine=330:d=1.5 -af volume=0.1 short.m4a"},
    };
    put_file(FOLDER "/sound.m4a", "");
    g_autofree mb_hit *hits = random_hits(2000, 4);
    for (int i = 0; i < MB_COUNT(songs); i++) {
        g_string_free(run(songs[i][1]), TRUE);
        mb_error error;
        assert_ok(mb_music_check(songs[i][0], &error), error);
        write_sound("sound.wav", options_for(NULL, 0, 4));
        assert_ok(encode_sound(4, 0, 7.7, songs[i][0], -3 * i, &error), error);
        g_autoptr(GString) middle = measure("atrim=3:6");
        g_autoptr(GString) end = measure("atrim=7.55");
        assert_near(last_figure(middle, " I:"), -21 - 3 * i, 0.7);
        assert_true(last_figure(end, " Peak:") < last_figure(middle, " Peak:") - 15);

        write_sound("sound.wav", options_for(hits, 2000, 4));
        assert_ok(encode_sound(4, 0, 7.7, songs[i][0], 6 * i, &error), error);
        g_autoptr(GString) mix = measure("anull");
        assert_between(last_figure(mix, " I:"), -19, -13);
        assert_between(last_figure(mix, " Peak:"), -10, -1);
    }
}

static void what_is_not_music_is_refused_by_name(void **state)
{
    (void)state;
    put_file(FOLDER "/sound.m4a", "");
    put_file("notes.mp3", "words\n");
    put_file("cover.ppm", "P3 1 1 255 0 0 0\n");
    mb_error error;
    assert_false(mb_music_check("notes.mp3", &error));
    assert_error(error, MB_BAD_INPUT, "cannot play notes.mp3 as music");
    assert_false(mb_music_check("cover.ppm", &error));
    assert_error(error, MB_BAD_INPUT, "cannot play cover.ppm as music");
    write_sound("sound.wav", options_for(NULL, 0, 1));
    assert_false(encode_sound(1, 0, 1, "sound.wav", 0, &error));
    assert_error(error, MB_BAD_INPUT, "the music sound.wav is silent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(clicks_land_on_their_frames_all_through_a_joined_film),
        inside_test(any_music_comes_at_one_level_under_the_clicks),
        inside_test(what_is_not_music_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
