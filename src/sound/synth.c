#include "sound/synth.h"

#include <stdlib.h>

#include "base/timeline.h"
#include "sound/body.h"

// The bodies of one material, as a pentatonic scale: what rings together should not clash.
static const float tunings[] = {0.75f, 0.833f, 1, 1.125f, 1.25f, 1.5f};

enum {
    BODIES = sizeof tunings / sizeof tunings[0],
    CROWD_CELLS = 1 << 12,
    // Hits come on solver steps, and a dense stream of them would hum at the step rate. Each is
    // moved by up to half of this, 2 ms, which is a whole number of steps at 240 and 480 Hz.
    SCATTER_SAMPLES = MB_SOUND_RATE / 240,
};

static const float part_size = 0.2f;    // m: hits this close strike the same body
static const float crowd_size = 0.6f;   // m
static const float crowd_memory = 0.1f; // s
static const float near_damping = 0.7f, far_damping = 0.03f;
static const float stereo_width = 0.7f; // 1 would put the outermost hits in one ear

typedef struct {
    float energy; // of recent hits, as squared speed
    int sample;   // of the last
} crowd;

typedef struct {
    mb_body bodies[MB_MATERIAL_COUNT][BODIES];
    crowd crowds[CROWD_CELLS]; // by a hash of the place
    crowd everyone;
    mb_random random;
    mb_audio audio;
    float left, right;
} orchestra;

typedef struct {
    int sample;
    uint32_t hit;
} cue;

static uint64_t hash_place(mb_vec3 position, float cell_size)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = mb_mix(hash + 1 + (uint64_t)llrintf(position[axis] / cell_size));
    return hash;
}

// Adds a hit to the crowd, and returns the energy that was there before it.
static float join(crowd *group, float energy, int sample)
{
    float others =
        group->energy * expf((float)(group->sample - sample) / (crowd_memory * MB_SOUND_RATE));
    *group = (crowd){others + energy, sample};
    return others;
}

// Marbles in a heap damp each other, and a busy machine drowns its soft hits. This is 1 for a hit
// that stands out and falls toward 0 for one of many, so a hopper murmurs under the gates.
static float prominence(orchestra *players, const mb_hit *hit, int sample)
{
    crowd *near = &players->crowds[hash_place(hit->position, crowd_size) % CROWD_CELLS];
    float own = hit->speed * hit->speed;
    float others = near_damping * join(near, own, sample);
    others += far_damping * join(&players->everyone, own, sample);
    return sqrtf(own / (own + others));
}

static mb_stereo pan(const orchestra *players, float x)
{
    float span = players->right - players->left;
    float side = span != 0 ? mb_clamp((x - players->left) / span, 0, 1) - 0.5f : 0;
    float right = 0.5f + stereo_width * side;
    float angle = right * (float)(MB_PI / 2);
    return (mb_stereo){cosf(angle), sinf(angle)};
}

static void play(orchestra *players, const mb_hit *hit, int sample)
{
    float clarity = prominence(players, hit, sample);
    // Amplitude follows speed, and levels off so that a long drop does not drown the rest.
    float amplitude = clarity * hit->speed / (1 + hit->speed / 1.2f);
    float contact_time = mb_material_voice(hit->materials[0])->contact_time +
                         mb_material_voice(hit->materials[1])->contact_time;
    float cutoff = sqrtf(sqrtf(hit->speed) * clarity) / contact_time;
    mb_stereo gain = pan(players, hit->position.x) * amplitude;
    for (int i = 0; i < 2; i++) {
        mb_material material = hit->materials[i];
        uint64_t choice = material == MB_MARBLE ? mb_random_bits(&players->random)
                                                : hash_place(hit->position, part_size);
        mb_body *body = &players->bodies[material][choice % BODIES];
        mb_body_ring(body, players->audio, sample);
        mb_body_strike(body, gain, cutoff, &players->random);
    }
}

static void prepare(orchestra *players, const mb_sound_options *options)
{
    for (mb_material material = 0; material < MB_MATERIAL_COUNT; material++)
        for (int i = 0; i < BODIES; i++)
            mb_body_init(&players->bodies[material][i], mb_material_voice(material), tunings[i],
                         &players->random);
    players->left = options->left;
    players->right = options->right;
    for (size_t i = 0; options->left == options->right && i < options->hit_count; i++) {
        float x = options->hits[i].position.x;
        players->left = i ? mb_min(players->left, x) : x;
        players->right = i ? mb_max(players->right, x) : x;
    }
}

static int scattered_sample(const mb_hit *hit, mb_random *random)
{
    return (int)lrint(mb_film_time(hit->time) * MB_SOUND_RATE) +
           mb_random_below(random, SCATTER_SAMPLES) - SCATTER_SAMPLES / 2;
}

// A counting sort by sample, which draws the same scatter twice. `starts` is zeroed, with a place
// for each sample.
static void schedule(cue *cues, uint32_t *starts, int samples, const mb_sound_options *options,
                     mb_random *random)
{
    mb_random again = *random;
    for (size_t i = 0; i < options->hit_count; i++)
        starts[scattered_sample(&options->hits[i], random) + 1]++;
    for (int sample = 1; sample < samples; sample++)
        starts[sample] += starts[sample - 1];
    for (size_t i = 0; i < options->hit_count; i++) {
        int sample = scattered_sample(&options->hits[i], &again);
        cues[starts[sample]++] = (cue){sample, (uint32_t)i};
    }
}

bool mb_synthesize(const mb_sound_options *options, mb_audio audio, mb_error *error)
{
    orchestra *players = calloc(1, sizeof *players);
    cue *cues = calloc(options->hit_count + 1, sizeof *cues);
    uint32_t *starts = calloc((size_t)audio.count, sizeof *starts);
    bool allocated = players && cues && starts;
    if (allocated) {
        players->audio = audio;
        prepare(players, options);
        schedule(cues, starts, audio.count, options, &players->random);
        for (size_t i = 0; i < options->hit_count; i++) {
            if (i % 4096 == 0)
                mb_report_progress(options->progress, "sound", (double)i / options->hit_count);
            play(players, &options->hits[cues[i].hit], cues[i].sample);
        }
        for (int material = 0; material < MB_MATERIAL_COUNT; material++)
            for (int i = 0; i < BODIES; i++)
                mb_body_ring(&players->bodies[material][i], audio, audio.count);
        mb_report_progress(options->progress, "sound", 1);
    }
    free(players);
    free(cues);
    free(starts);
    return allocated || mb_out_of_memory(error);
}
