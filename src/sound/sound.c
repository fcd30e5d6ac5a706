#include "sound/sound.h"

#include <sndfile.h>
#include <stdlib.h>

#include "base/timeline.h"
#include "sound/master.h"
#include "sound/room.h"
#include "sound/synth.h"

enum {
    SAMPLES_PER_FRAME = MB_SOUND_RATE / MB_FILM_FPS,
    MAX_HOURS = 6, // a WAV file holds 4 GB
};
_Static_assert(SAMPLES_PER_FRAME % MB_MASTER_BLOCK == 0, "a film must be a whole number of blocks");

static bool check_options(const mb_sound_options *options, mb_error *error)
{
    if (!(options->duration >= 0 && options->duration <= MAX_HOURS * 3600))
        return mb_fail(error, MB_BAD_INPUT, "a soundtrack lasts at most %d hours, not %g s",
                       MAX_HOURS, options->duration);
    double earliest = 0;
    for (size_t i = 0; i < options->hit_count; i++) {
        const mb_hit *hit = &options->hits[i];
        if (!(hit->time >= earliest && hit->time <= options->duration && hit->speed > 0))
            return mb_fail(error, MB_BAD_INPUT,
                           "the hit at %g s is out of order, outside the run or without speed",
                           hit->time);
        earliest = hit->time;
    }
    return true;
}

static bool write_wav(mb_audio audio, const char *path, mb_error *error)
{
    SF_INFO format = {
        .samplerate = MB_SOUND_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    bool written =
        (file && sf_writef_float(file, (const float *)audio.samples, audio.count) == audio.count) ||
        mb_fail(error, MB_FAILED, "cannot write %s: %s", path, sf_strerror(file));
    int status = file ? sf_close(file) : 0;
    return written && (status == 0 || mb_fail(error, MB_FAILED, "cannot write %s: %s", path,
                                              sf_error_number(status)));
}

bool mb_sound_write(const mb_sound_options *options, const char *path, mb_error *error)
{
    if (!check_options(options, error))
        return false;
    mb_audio audio = {.count = mb_film_frames(options->duration) * SAMPLES_PER_FRAME};
    audio.samples = calloc((size_t)audio.count, sizeof *audio.samples);
    if (!audio.samples)
        return mb_out_of_memory(error);
    bool written = mb_synthesize(options, audio, error) && mb_add_room(audio, error) &&
                   mb_master(audio, options->progress, error) && write_wav(audio, path, error);
    free(audio.samples);
    return written;
}
