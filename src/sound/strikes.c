// Each hit strikes a body of each of its two materials.
#include "sound/band.h"

enum {
    // Hits come on solver steps, and a dense stream of them would hum at the step rate. Each is
    // moved by up to half of this, 2 ms, which is a whole number of steps at 240 and 480 Hz.
    SCATTER_SAMPLES = MB_SOUND_RATE / 240,
};

static const float part_size = 0.2f;    // m: hits this close strike the same body
static const float crowd_size = 0.6f;   // m
static const float crowd_memory = 0.1f; // s
static const float near_damping = 1.2f, far_damping = 0.1f;

// Adds a hit to the crowd, and returns the energy that was there before it.
static float join(mb_crowd *crowd, float energy, int sample)
{
    float age = (float)(sample - crowd->sample) / (crowd_memory * MB_SOUND_RATE);
    float others = crowd->energy > 0 ? crowd->energy * expf(-mb_min(age, 30)) : 0;
    *crowd = (mb_crowd){others + energy, sample};
    return others;
}

// Marbles in a heap damp each other, and a busy machine drowns its soft or distant hits. This is 1
// for a hit that stands out and falls toward 0 for one of many, so a hopper murmurs under the
// gates.
static float prominence(mb_band *band, const mb_hit *hit, mb_stereo ears, int sample)
{
    mb_crowd *near = &band->crowds[mb_hash_place(hit->position, crowd_size) % MB_CROWD_CELLS];
    float own = hit->speed * hit->speed, heard = own * (ears.x * ears.x + ears.y * ears.y);
    float others = near_damping * join(near, own, sample) / own +
                   far_damping * join(&band->everyone, heard, sample) / heard;
    // Some are held harder than others. Damped alike, thousands a second would merge into a hiss.
    return powf(1 + others * mb_random_between(&band->random, 0, 2), -0.7f);
}

static void strike(mb_band *band, const mb_hit *hit, mb_stereo ears, float clarity, int block)
{
    // Amplitude follows speed, and levels off so that a long drop does not drown the rest.
    mb_stereo gain = ears * (clarity * hit->speed / (1 + hit->speed / 1.2f));
    float contact_time =
        mb_voices[hit->materials[0]].contact_time + mb_voices[hit->materials[1]].contact_time;
    float cutoff = sqrtf(sqrtf(hit->speed) * clarity) / contact_time;
    for (int i = 0; i < 2; i++) {
        mb_material material = hit->materials[i];
        uint64_t choice = material == MB_MARBLE ? mb_random_bits(&band->random)
                                                : mb_hash_place(hit->position, part_size);
        uint64_t body = choice % MB_STRUCK_BODIES;
        // Each strike lands at another point of each mode's shape, so no two sound the same. Few
        // land on a node.
        mb_modes shape = mb_random_modes(&band->random);
        shape *= 1.5f - 0.5f * shape * shape;
        mb_modes kick = mb_body_response(&band->score->bodies[material][body], cutoff) * shape;
        mb_ringing *state = &band->states[material][body];
        mb_add_to_ears(&state->kicks[block], kick * gain.x, kick * gain.y);
        state->ringing = true;
    }
}

static void play(mb_band *band, const mb_hit *hits, size_t count, bool of_motors)
{
    double from = mb_band_time(band, -SCATTER_SAMPLES);
    double to = mb_band_time(band, MB_BAR + SCATTER_SAMPLES);
    for (size_t i = mb_first_from(hits, count, from); i < count && hits[i].time < to; i++) {
        const mb_hit *hit = &hits[i];
        int sample = (int)lrint((hit->time + band->score->options.start) * MB_SOUND_RATE);
        int scatter = of_motors ? 0 : (int)(mb_mix(i) % SCATTER_SAMPLES) - SCATTER_SAMPLES / 2;
        int into_bar = sample + scatter + MB_BLOCK / 2 - band->first_sample;
        if (into_bar < 0 && band->first_sample == 0 && sample >= 0)
            into_bar = 0;
        if (into_bar < 0 || into_bar >= MB_BAR)
            continue;
        mb_stereo ears = mb_hear(band, hit->position);
        strike(band, hit, ears, of_motors ? 1 : prominence(band, hit, ears, sample),
               into_bar / MB_BLOCK);
    }
}

void mb_play_hits(mb_band *band)
{
    play(band, band->score->options.hits, band->score->options.hit_count, false);
}

void mb_play_knocks(mb_band *band)
{
    play(band, band->score->options.knocks, band->score->options.knock_count, true);
}
