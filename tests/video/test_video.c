#include <glib/gstdio.h>

#include "base/array.h"
#include "video/probe.h"
#include "video/video.h"

static mb_video_options film(const char *soundtrack, int frame_count)
{
    return (mb_video_options){"film.tmp", SIDE, SIDE, soundtrack, .frame_count = frame_count};
}

static bool write_film(mb_video_options options, mb_error *error)
{
    const uint8_t black[FRAME_SIZE] = {0};
    mb_video *video = mb_video_create(&options, error);
    bool written = video;
    for (int frame = 0; written && frame < options.frame_count; frame++)
        written = mb_video_write(video, black, error);
    written = written && mb_video_finish(video, error);
    mb_video_destroy(video);
    return written;
}

static void the_file_is_tagged_and_starts_fast_whatever_its_name(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    mb_video_options options = film("-i a:b 'c'.x", 30);
    options.path = "-y pipe:1; $HOME \"%03d\" é.png";
    write_sound(options.soundtrack, options_for(NULL, 0, 0));
    mb_error error;
    assert_ok(write_film(options, &error), error);
    assert_int_equal(g_rename(options.path, "film.tmp"), 0);

    g_autoptr(GString) streams = run("ffprobe -v error -show_streams film.tmp");
    const char *lines[] = {"codec_name=h264",
                           "pix_fmt=yuv420p",
                           "color_range=tv",
                           "color_space=bt709",
                           "color_primaries=bt709",
                           "color_transfer=bt709",
                           "avg_frame_rate=30/1",
                           "nb_frames=30",
                           "codec_name=aac",
                           "sample_rate=48000",
                           "channels=2",
                           "duration_ts=48000"};
    for (int i = 0; i < MB_COUNT(lines); i++)
        if (!strstr(streams->str, lines[i]))
            fail_msg("no %s in %s", lines[i], streams->str);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("film.tmp", &bytes, &size, NULL));
    const char *index = memmem(bytes, size, "moov", 4);
    assert_true(index && index < (const char *)memmem(bytes, size, "mdat", 4));
}

static void colours_are_converted_as_bt709(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    const uint8_t colors[][3] = {{255, 0, 0}, {0, 255, 0},     {0, 0, 255},
                                 {0, 0, 0},   {255, 255, 255}, {200, 120, 60}};
    mb_error error;
    mb_video_options options = film(NULL, MB_COUNT(colors));
    mb_video *video = mb_video_create(&options, &error);
    assert_ok(video, error);
    for (int frame = 0; frame < MB_COUNT(colors); frame++) {
        uint8_t pixels[FRAME_SIZE];
        for (int i = 0; i < FRAME_SIZE; i++)
            pixels[i] = colors[frame][i % 3];
        assert_ok(mb_video_write(video, pixels, &error), error);
    }
    assert_ok(mb_video_finish(video, &error), error);
    mb_video_destroy(video);

    g_autoptr(GString) yuv = run("ffmpeg -v error -i film.tmp -f rawvideo -pix_fmt yuv444p -");
    g_autoptr(GString) rgb = run("ffmpeg -v error -i film.tmp -f rawvideo -pix_fmt rgb24 -");
    assert_int_equal(rgb->len, MB_COUNT(colors) * FRAME_SIZE);
    for (int frame = 0; frame < MB_COUNT(colors); frame++) {
        const uint8_t *color = colors[frame];
        double luma = 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
        assert_near((uint8_t)yuv->str[frame * FRAME_SIZE], 16 + luma * 219 / 255, 1.5);
        for (int i = 0; i < FRAME_SIZE; i++)
            assert_near((uint8_t)rgb->str[frame * FRAME_SIZE + i], color[i % 3], 4);
    }
}

static void loudness_and_peak_survive_encoding(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    for (int count = 20; count <= 20000; count *= 10) {
        g_autofree mb_hit *hits = random_hits(count, 4);
        write_sound("sound.wav", options_for(hits, count, 4));
        mb_error error;
        assert_ok(write_film(film("sound.wav", mb_clock_frames(MB_USUAL_CLOCK, 4)), &error), error);
        g_autoptr(GString) log = run("ffmpeg -i film.tmp -vn -af ebur128=peak=true -f null -");
        assert_between(last_figure(log, " I:"), -18, -14);
        assert_between(last_figure(log, " Peak:"), -10, -1);
    }
}

static void a_missing_or_dead_ffmpeg_is_an_error(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    mb_error error;
    // Long enough that ffmpeg dies while frames are still being written.
    assert_false(write_film(film("missing.wav", 100000), &error));
    assert_error(error, MB_FAILED, "missing.wav: No such file");

    mb_video_options options = film(NULL, 3);
    options.path = "/dev/full";
    assert_false(write_film(options, &error));
    assert_error(error, MB_FAILED, "No space left");

    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", *folder, true);
    bool written = write_film(film(NULL, 3), &error);
    g_setenv("PATH", path, true);
    assert_false(written);
    assert_error(error, MB_FAILED, "install it");
}

static void an_odd_size_and_a_wrong_number_of_frames_are_errors(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    mb_error error;
    mb_video_options options = film(NULL, 2);
    const uint8_t pixels[FRAME_SIZE] = {0};
    mb_video *video = mb_video_create(&options, &error);
    assert_ok(mb_video_write(video, pixels, &error), error);
    assert_false(mb_video_finish(video, &error));
    assert_error(error, MB_FAILED, "before the last frame");
    mb_video_destroy(video);

    video = mb_video_create(&options, &error);
    for (int i = 0; i < 3; i++)
        assert_int_equal(mb_video_write(video, pixels, &error), i < 2);
    assert_error(error, MB_FAILED, "too many");
    mb_video_destroy(video);

    options.height = 15;
    assert_null(mb_video_create(&options, &error));
    assert_error(error, MB_BAD_INPUT, "16x15");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_file_is_tagged_and_starts_fast_whatever_its_name),
        scratch_test(colours_are_converted_as_bt709),
        scratch_test(loudness_and_peak_survive_encoding),
        scratch_test(a_missing_or_dead_ffmpeg_is_an_error),
        scratch_test(an_odd_size_and_a_wrong_number_of_frames_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
