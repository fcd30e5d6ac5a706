#include "sound/sound.h"

#include <omp.h>
#include <sndfile.h>
#include <stdlib.h>

#include "sound/master.h"
#include "sound/room.h"
#include "sound/synth.h"

enum {
    MAX_HOURS = 6, // a WAV file holds 4 GB
};

static bool is_sound(mb_vec3 position, float strength, mb_material material)
{
    return strength > 0 && isfinite(strength + mb_dot(position, position)) &&
           (unsigned)material < MB_MATERIAL_COUNT;
}

static bool refuse(const char *what, double time, mb_error *error)
{
    return mb_fail(error, MB_BAD_INPUT,
                   "the %s at %g s is out of order, or lacks a place, a speed or a material", what,
                   time);
}

static bool check_hits(const char *what, const mb_hit *hits, size_t count, mb_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const mb_hit *hit = &hits[i];
        if (!(hit->time >= hits[i ? i - 1 : 0].time &&
              is_sound(hit->position, hit->speed * fabsf(hit->speed), hit->materials[0]) &&
              (unsigned)hit->materials[1] < MB_MATERIAL_COUNT))
            return refuse(what, hit->time, error);
    }
    return true;
}

static bool check_options(const mb_sound_options *options, mb_error *error)
{
    if (!(options->length > 0 && options->length <= MAX_HOURS * 3600 && isfinite(options->start)))
        return mb_fail(error, MB_BAD_INPUT,
                       "a soundtrack lasts more than 0 s and at most %d hours, not %g s", MAX_HOURS,
                       options->length);
    for (size_t i = 0; i < options->rub_count; i++) {
        const mb_rub *rub = &options->rubs[i];
        if (!(rub->time >= options->rubs[i ? i - 1 : 0].time && rub->load > 0 &&
              is_sound(rub->position, rub->speed * rub->load, rub->material)))
            return refuse("rub", rub->time, error);
    }
    return check_hits("hit", options->hits, options->hit_count, error) &&
           check_hits("knock", options->knocks, options->knock_count, error);
}

static bool write_wav(const mb_stereo *samples, int count, const char *comment, const char *path,
                      mb_error *error)
{
    SF_INFO format = {
        .samplerate = MB_SOUND_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    bool written = (file && sf_writef_float(file, (const float *)samples, count) == count &&
                    (!comment || sf_set_string(file, SF_STR_COMMENT, comment) == 0)) ||
                   mb_fail(error, MB_FAILED, "cannot write %s: %s", path, sf_strerror(file));
    int status = file ? sf_close(file) : 0;
    return written && (status == 0 || mb_fail(error, MB_FAILED, "cannot write %s: %s", path,
                                              sf_error_number(status)));
}

bool mb_sound_write(const mb_sound_options *options, const char *path, mb_error *error)
{
    if (!check_options(options, error))
        return false;
    mb_sound_options full = *options;
    full.workers = options->workers > 0 ? options->workers : omp_get_max_threads();
    int count = (int)lrint(options->length * MB_SOUND_RATE);
    mb_audio audio = {.count = (count / MB_MASTER_BLOCK + 1) * MB_MASTER_BLOCK};
    audio.samples = calloc((size_t)audio.count, sizeof *audio.samples);
    if (!audio.samples)
        return mb_out_of_memory(error);
    bool written = mb_synthesize(&full, audio, error) && mb_add_room(audio, error) &&
                   mb_master(audio, full.workers, full.progress, error) &&
                   write_wav(audio.samples, count, options->comment, path, error);
    free(audio.samples);
    return written;
}
