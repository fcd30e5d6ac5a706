#include "preview/speaker.h"

#include <SDL.h>
#include <stdatomic.h>
#include <unistd.h>

#include "pipeline/files.h"
#include "pipeline/soundtrack.h"
#include "pipeline/staging.h"
#include "video/audio.h"
#include "video/ffmpeg.h"

enum {
    SAMPLE_BYTES = 4, // 16 bits for each ear
    BUFFER_SAMPLES = 512,
    // The sound jumps when it is further than this from the player.
    MOST_DRIFT_SAMPLES = MB_AUDIO_RATE / 10,
};

struct mb_speaker {
    SDL_AudioDeviceID device;
    // The device's thread reads these three, under its lock.
    GBytes *samples; // NULL for silence
    int64_t place;   // the next sample to play
    bool sounding;

    mb_take *take;  // whose sound that is, or will be
    GThread *maker; // NULL when there is none
    atomic_bool made;
    mb_error error; // of the maker
};

static bool decode(const char *from, const char *to, mb_error *error)
{
    g_autoptr(mb_ffmpeg) ffmpeg = mb_ffmpeg_create();
    mb_ffmpeg_add(ffmpeg, "-i");
    mb_ffmpeg_add_path(ffmpeg, from);
    mb_ffmpeg_add(ffmpeg, "-ar %d -ac 2 -f s16le", MB_AUDIO_RATE);
    mb_ffmpeg_add_path(ffmpeg, to);
    return mb_ffmpeg_run(ffmpeg, "read the sound", error);
}

static GBytes *make_samples(const mb_production *production, mb_error *error)
{
    // Nothing is committed: a staging is a folder that goes away however the program ends.
    g_autofree char *name = g_strdup_printf("%s/marbles-sound-%d", g_get_tmp_dir(), getpid());
    g_autoptr(mb_staging) staging = mb_staging_for_file(name, error);
    if (!staging)
        return NULL;
    g_autofree char *soundtrack = g_build_filename(staging->folder, MB_SOUNDTRACK_FILE, NULL);
    g_autofree char *mixed = g_build_filename(staging->folder, "mixed.mp4", NULL);
    const mb_film_style *film = &production->episode.film;
    double length = mb_frame_time(production, mb_production_frames(production));
    mb_audio_options mix = {.soundtrack = soundtrack,
                            .length = length,
                            .music = film->music,
                            .music_gain = film->music_gain,
                            .to = length,
                            .scratch = staging->folder,
                            .path = mixed};
    mb_run run = {.workers = production->look.workers};
    if (!mb_soundtrack_write(production, soundtrack, run, error) ||
        (film->music && !mb_audio_encode(&mix, error)) ||
        !decode(film->music ? mixed : soundtrack, staging->path, error))
        return NULL;
    GBytes *samples = mb_file_bytes(staging->path);
    if (!samples)
        mb_set_error(error, MB_FAILED, "cannot read the sound back from %s", staging->path);
    return samples;
}

static void *make(void *context)
{
    mb_speaker *speaker = context;
    GBytes *samples = make_samples(speaker->take->production, &speaker->error);
    speaker->made = true;
    return samples;
}

static void feed(void *context, uint8_t *buffer, int room)
{
    mb_speaker *speaker = context;
    memset(buffer, 0, room);
    if (!speaker->samples || !speaker->sounding)
        return;
    size_t size, from = (size_t)speaker->place * SAMPLE_BYTES;
    const uint8_t *bytes = g_bytes_get_data(speaker->samples, &size);
    if (from < size)
        memcpy(buffer, bytes + from, MIN((size_t)room, size - from));
    speaker->place += room / SAMPLE_BYTES;
}

mb_speaker *mb_speaker_create(mb_error *error)
{
    mb_speaker *speaker = g_new0(mb_speaker, 1);
    SDL_AudioSpec format = {.freq = MB_AUDIO_RATE,
                            .format = AUDIO_S16LSB,
                            .channels = 2,
                            .samples = BUFFER_SAMPLES,
                            .callback = feed,
                            .userdata = speaker};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (speaker->device) {
        SDL_PauseAudioDevice(speaker->device, 0);
        return speaker;
    }
    mb_set_error(error, MB_FAILED, "no sound device (%s); the preview is silent", SDL_GetError());
    g_free(speaker);
    return NULL;
}

void mb_speaker_destroy(mb_speaker *speaker)
{
    if (!speaker)
        return;
    SDL_CloseAudioDevice(speaker->device);
    if (speaker->maker)
        g_bytes_unref(g_thread_join(speaker->maker));
    g_bytes_unref(speaker->samples);
    mb_take_release(speaker->take);
    g_free(speaker);
}

static bool sound_alike(const mb_take *a, const mb_take *b)
{
    for (mb_key key = MB_FIRST_FILM_KEY; key < MB_KEY_COUNT; key++) {
        bool unheard = key == MB_KEY_TITLE || key == MB_KEY_CAPTION || key == MB_KEY_COVER_TIME;
        if (!unheard && !mb_takes_agree(a, b, key))
            return false;
    }
    return true;
}

// Returns whether there are any.
static bool put_on(mb_speaker *speaker, GBytes *samples)
{
    SDL_LockAudioDevice(speaker->device);
    g_bytes_unref(speaker->samples);
    speaker->samples = samples;
    SDL_UnlockAudioDevice(speaker->device);
    return samples;
}

static void start_making(mb_speaker *speaker, mb_take *take)
{
    put_on(speaker, NULL);
    mb_take_release(speaker->take);
    speaker->take = mb_take_hold(take);
    speaker->made = false;
    speaker->maker = g_thread_new("sound", make, speaker);
}

bool mb_speaker_follow(mb_speaker *speaker, const mb_player *player, mb_error *error)
{
    if (speaker->maker && speaker->made &&
        !put_on(speaker, g_thread_join(g_steal_pointer(&speaker->maker)))) {
        *error = speaker->error;
        return false;
    }
    if (!speaker->maker && !(speaker->take && sound_alike(speaker->take, player->take)))
        start_making(speaker, player->take);
    int64_t due = llround(player->time * MB_AUDIO_RATE);
    SDL_LockAudioDevice(speaker->device);
    if (!speaker->sounding || llabs(speaker->place - due) > MOST_DRIFT_SAMPLES)
        speaker->place = due;
    speaker->sounding = mb_player_runs(player) && speaker->samples;
    SDL_UnlockAudioDevice(speaker->device);
    return true;
}

bool mb_speaker_busy(const mb_speaker *speaker)
{
    return speaker && speaker->maker;
}
