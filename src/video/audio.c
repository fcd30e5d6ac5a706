#include "video/audio.h"

#include <math.h>
#include <string.h>

#include "video/ffmpeg.h"

#define MUSIC_LUFS (-21) // the soundtrack is at -17
#define SILENT_LUFS (-70)
#define FADE_SECONDS 1.5
#define PEAK "0.7" // of full scale: AAC overshoots it

static long long sample_at(double seconds)
{
    return llround(seconds * MB_AUDIO_RATE);
}

static bool fail_music(const char *music, const mb_ffmpeg *ffmpeg, mb_error *error)
{
    const char *last_line = strrchr(ffmpeg->said, '\n');
    return mb_fail(error, MB_BAD_INPUT,
                   "cannot play %s as music (%s); use MP3, M4A, WAV or the like", music,
                   last_line ? last_line + 1 : ffmpeg->said);
}

static void add_music(mb_ffmpeg *ffmpeg, const char *music, double seconds)
{
    mb_ffmpeg_add(ffmpeg, "-protocol_whitelist file -i");
    mb_ffmpeg_add_path(ffmpeg, music);
    mb_ffmpeg_add(ffmpeg, "-map 0:a:0? -t %lldms", llround(ceil(seconds * 1000)));
}

bool mb_music_check(const char *music, mb_error *error)
{
    if (!g_file_test(music, G_FILE_TEST_IS_REGULAR))
        return mb_fail(error, MB_BAD_INPUT, "cannot open the music %s; check the path", music);
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    add_music(ffmpeg, music, 0.1);
    mb_ffmpeg_add(ffmpeg, "-vn -f null -");
    return mb_ffmpeg_start(ffmpeg, error) &&
           (mb_ffmpeg_wait(ffmpeg, "read", error) || fail_music(music, ffmpeg, error));
}

// Writes as much of the music as the film can use, and measures it.
static bool decode_music(const mb_audio_options *options, const char *path, double *lufs,
                         mb_error *error)
{
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    add_music(ffmpeg, options->music, options->length);
    mb_ffmpeg_add(ffmpeg,
                  "-loglevel info -af aformat=sample_rates=%d:channel_layouts=stereo,"
                  "ebur128=framelog=verbose -vn -c:a pcm_f32le -f wav",
                  MB_AUDIO_RATE);
    mb_ffmpeg_add_path(ffmpeg, path);
    if (!mb_ffmpeg_run(ffmpeg, "read the music", error))
        return false;
    const char *figure = g_strrstr(ffmpeg->said, " I:");
    *lufs = figure ? g_ascii_strtod(figure + strlen(" I:"), NULL) : SILENT_LUFS;
    return *lufs > SILENT_LUFS ||
           mb_fail(error, MB_BAD_INPUT, "the music %s is silent for the length of the film",
                   options->music);
}

// Numbers go to ffmpeg whole, so that no locale can put a comma in them.
static bool add_mix(mb_ffmpeg *ffmpeg, const mb_audio_options *options, const char *trim,
                    mb_error *error)
{
    g_autofree char *music = g_build_filename(options->scratch, "music.wav", NULL);
    double lufs;
    if (!decode_music(options, music, &lufs, error))
        return false;
    long long end = sample_at(options->length), fade = MIN(sample_at(FADE_SECONDS), end);
    mb_ffmpeg_add(ffmpeg, "-stream_loop -1 -f wav -i");
    mb_ffmpeg_add_path(ffmpeg, music);
    mb_ffmpeg_add(ffmpeg,
                  "-filter_complex [1:a]asetpts=N/SR/TB,atrim=end_sample=%lld,"
                  "volume=%lde-2dB,afade=out:start_sample=%lld:nb_samples=%lld[music];"
                  "[0:a][music]amix=normalize=0:duration=first,"
                  "alimiter=limit=" PEAK ":level=false:latency=true,%s",
                  end, lround(100 * (MUSIC_LUFS + options->music_gain - lufs)), end - fade, fade,
                  trim);
    return true;
}

bool mb_audio_encode(const mb_audio_options *options, mb_error *error)
{
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    g_autofree char *trim =
        g_strdup_printf("aresample=%d,atrim=start_sample=%lld:end_sample=%lld,asetpts=N/SR/TB",
                        MB_AUDIO_RATE, sample_at(options->from), sample_at(options->to));
    mb_ffmpeg_add(ffmpeg, "-f wav -i");
    mb_ffmpeg_add_path(ffmpeg, options->soundtrack);
    if (!options->music)
        mb_ffmpeg_add(ffmpeg, "-af %s", trim);
    else if (!add_mix(ffmpeg, options, trim, error))
        return false;
    mb_ffmpeg_add(ffmpeg, MB_FFMPEG_AAC);
    mb_ffmpeg_add_mp4(ffmpeg, options->comment, options->path);
    return mb_ffmpeg_run(ffmpeg, "write the sound", error);
}
