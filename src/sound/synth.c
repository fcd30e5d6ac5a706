// The audio is cut into stretches. Each is played by a band of its own, which then rings on into
// the next.
#include "sound/synth.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "sound/band.h"

enum {
    STRETCH = 64 * MB_BAR, // samples; any body falls silent in less
    LEAD_IN = 8 * MB_BAR,  // played unheard, so that a stretch starts with its crowds and rumble
};

// A pentatonic scale, since what rings together should not clash.
static const float tunings[MB_BODIES] = {0.75f, 0.833f, 1, 1.125f, 1.25f, 1.5f, 0.85f, 1, 1.19f};

static void prepare(mb_score *score, const mb_sound_options *options)
{
    mb_random random = {0};
    for (mb_material material = 0; material < MB_MATERIAL_COUNT; material++)
        for (int i = 0; i < MB_BODIES; i++)
            mb_body_init(&score->bodies[material][i],
                         i < MB_STRUCK_BODIES ? mb_voices[material] : mb_rolling_voice(material),
                         tunings[i], &random);
    score->options = *options;
    if (options->listen || options->left != options->right)
        return;
    for (size_t i = 0; i < options->hit_count; i++) {
        float x = options->hits[i].position.x;
        score->options.left = i ? mb_min(score->options.left, x) : x;
        score->options.right = i ? mb_max(score->options.right, x) : x;
    }
}

static void play_bar(mb_band *band)
{
    const mb_sound_options *options = &band->score->options;
    if (options->listen)
        band->listener =
            options->listen(options->context, (band->first_sample + MB_BAR / 2.0) / MB_SOUND_RATE);
    mb_play_hits(band);
    mb_play_knocks(band);
    mb_play_rubs(band);
}

static void ring_bar(mb_band *band, mb_ring_function *ring, mb_audio audio)
{
    mb_bar bar = {0};
    bool heard = false;
    for (int material = 0; material < MB_MATERIAL_COUNT; material++)
        for (int i = 0; i < MB_BODIES; i++)
            if (band->states[material][i].ringing) {
                ring(&band->score->bodies[material][i], &band->states[material][i], &bar);
                heard = true;
            }
    const float *left = (const float *)bar.left, *right = (const float *)bar.right;
    int rest = audio.count - band->first_sample;
    for (int i = 0; heard && i < MB_BAR && i < rest; i++)
        audio.samples[band->first_sample + i] += (mb_stereo){left[i], right[i]};
}

// False if memory ran out.
static bool play_stretch(const mb_score *score, mb_ring_function *ring, int start, mb_audio audio)
{
    mb_band *band = calloc(1, sizeof *band);
    if (!band)
        return false;
    band->score = score;
    band->random.state = mb_mix((uint64_t)start);
    for (band->first_sample = start - LEAD_IN; band->first_sample < start;
         band->first_sample += MB_BAR)
        play_bar(band);
    memset(band->states, 0, sizeof band->states);
    for (; band->first_sample < start + 2 * STRETCH; band->first_sample += MB_BAR) {
        if (band->first_sample < start + STRETCH)
            play_bar(band);
        ring_bar(band, ring, audio);
    }
    free(band);
    return true;
}

bool mb_synthesize(const mb_sound_options *options, mb_audio audio, mb_error *error)
{
    mb_score *score = malloc(sizeof *score);
    if (!score)
        return mb_out_of_memory(error);
    prepare(score, options);
    mb_isa isa = mb_best_isa();
    mb_ring_function *ring = MB_ISA_PICK(mb_ring, isa);
    bool played = true;
    // Even stretches touch no sample in common, nor do odd ones.
    for (int odd = 0; odd < 2; odd++) {
#pragma omp parallel for schedule(dynamic) num_threads(options->workers) reduction(& : played)
        for (int start = odd * STRETCH; start < audio.count; start += 2 * STRETCH) {
            played &= play_stretch(score, ring, start, audio);
            if (omp_get_thread_num() == 0)
                mb_report_progress(options->progress, "sound",
                                   (odd + (double)start / audio.count) / 2);
        }
    }
    mb_report_progress(options->progress, "sound", 1);
    free(score);
    return played || mb_out_of_memory(error);
}
