// These run the real ffmpeg and ffprobe, in the scratch folder.
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "base/array.h"
#include "base/timeline.h"
#include "scratch.h"
#include "sound/sample_hits.h"
#include "video/video.h"

enum {
    SIDE = 16,
    FRAME_SIZE = SIDE * SIDE * 3,
};

// Everything that the command prints, on either stream.
static GString *run(const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GSubprocess) child =
        g_subprocess_newv((const char *const *)words,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
    g_autoptr(GBytes) output = NULL;
    assert_true(g_subprocess_communicate(child, NULL, NULL, &output, NULL, NULL));
    assert_true(g_subprocess_get_successful(child));
    return g_string_new_len(g_bytes_get_data(output, NULL), (gssize)g_bytes_get_size(output));
}

static mb_video_options film(const char *soundtrack, int first_frame, int frame_count)
{
    return (mb_video_options){"film.tmp", SIDE, SIDE, soundtrack, first_frame, frame_count};
}

// Frames are black, but for a white one at each hit.
static bool write_film(mb_video_options options, const mb_hit *hits, int hit_count, mb_error *error)
{
    mb_video *video = mb_video_create(&options, error);
    bool written = video;
    for (int frame = 0; written && frame < options.frame_count; frame++) {
        uint8_t pixels[FRAME_SIZE] = {0};
        for (int i = 0; i < hit_count; i++)
            if (lrint(mb_film_time(hits[i].time) * MB_FILM_FPS) == options.first_frame + frame)
                memset(pixels, 255, sizeof pixels);
        written = mb_video_write(video, pixels, error);
    }
    written = written && mb_video_finish(video, error);
    mb_video_destroy(video);
    return written;
}

static void write_sound(const char *path, mb_sound_options options)
{
    mb_error error;
    assert_ok(mb_sound_write(&options, path, &error), error);
}

static void the_file_is_tagged_and_starts_fast_whatever_its_name(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    mb_video_options options = film("-i a:b 'c'.x", 0, 30);
    options.path = "-y pipe:1; $HOME \"%03d\" é.png";
    write_sound(options.soundtrack, options_for(NULL, 0, 0));
    mb_error error;
    assert_ok(write_film(options, NULL, 0, &error), error);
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
    mb_video_options options = film(NULL, 0, MB_COUNT(colors));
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

// Decodes the film, and expects this many white frames and a click at the start of each.
static void assert_clicks_on_white_frames(int frame_count, int expected)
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
        size_t onset = (size_t)(frame - 5) * 1600;
        while (onset < sound->len / sizeof(float) && fabsf(samples[onset]) < 0.1f)
            onset++;
        assert_near((double)onset / MB_SOUND_RATE, (double)frame / MB_FILM_FPS, 0.004);
    }
    assert_int_equal(white, expected);
}

static void clicks_land_on_their_frames_all_through_a_long_film_and_in_a_range(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    const mb_hit hits[] = {hit_on(MB_MARBLE, 0, 1, 0), hit_on(MB_MARBLE, 90.1, 1, 0),
                           hit_on(MB_MARBLE, 180, 1, 0)};
    write_sound("sound.wav", options_for(hits, 3, 180));
    mb_error error;
    assert_ok(write_film(film("sound.wav", 0, mb_film_frames(180)), hits, 3, &error), error);
    assert_clicks_on_white_frames(mb_film_frames(180), 3);
    assert_ok(write_film(film("sound.wav", 2701, 50), hits, 3, &error), error);
    assert_clicks_on_white_frames(50, 1);
}

static double last_figure(const GString *log, const char *label)
{
    const char *found = g_strrstr(log->str, label);
    assert_non_null(found);
    return g_ascii_strtod(found + strlen(label), NULL);
}

static void loudness_and_peak_survive_encoding(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    for (int count = 20; count <= 20000; count *= 10) {
        g_autofree mb_hit *hits = random_hits(count, 4);
        write_sound("sound.wav", options_for(hits, count, 4));
        mb_error error;
        assert_ok(write_film(film("sound.wav", 0, mb_film_frames(4)), NULL, 0, &error), error);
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
    assert_false(write_film(film("missing.wav", 0, 100000), NULL, 0, &error));
    assert_error(error, MB_FAILED, "missing.wav: No such file");

    mb_video_options options = film(NULL, 0, 3);
    options.path = "/dev/full";
    assert_false(write_film(options, NULL, 0, &error));
    assert_error(error, MB_FAILED, "No space left");

    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", *folder, true);
    bool written = write_film(film(NULL, 0, 3), NULL, 0, &error);
    g_setenv("PATH", path, true);
    assert_false(written);
    assert_error(error, MB_FAILED, "install it");
}

static void an_odd_size_and_a_wrong_number_of_frames_are_errors(void **folder)
{
    assert_int_equal(g_chdir(*folder), 0);
    mb_error error;
    mb_video_options options = film(NULL, 0, 2);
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
        scratch_test(clicks_land_on_their_frames_all_through_a_long_film_and_in_a_range),
        scratch_test(loudness_and_peak_survive_encoding),
        scratch_test(a_missing_or_dead_ffmpeg_is_an_error),
        scratch_test(an_odd_size_and_a_wrong_number_of_frames_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
