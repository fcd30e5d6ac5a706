// A compressor, then a limiter that looks ahead. Clicks are nearly all peak, so limiting costs
// loudness, and the gain that lands on the target has to be searched for.
#include "sound/master.h"

#include <ebur128.h>
#include <stdlib.h>

static const double target_loudness = -17; // LUFS
static const double loudness_window = 1.2; // LU above the target, from which a mix is turned down
static const float ceiling = 0.75f;        // -2.5 dB: AAC overshoots the peaks that it is given
static const float threshold = 0.12f;      // RMS, above which the compressor works at 2:1
static const float attack_time = 0.01f, release_time = 0.15f; // s, of the compressor
// The most that the limiter's gain changes in a block: 6 dB in 1 ms down, and in 12 ms up.
static const float limiter_attack = 1.26f, limiter_release = 1.02f;

enum {
    BLOCK = MB_MASTER_BLOCK,
    BLOCKS_PER_HOP = MB_SOUND_RATE / 10 / BLOCK,
    HOPS_PER_WINDOW = 4,
    PARTS = 32,
    ROUGH_BLOCKS = 5 * BLOCKS_PER_HOP, // of each part
    MAX_TRIES = 12,
};

typedef struct {
    float peak;        // of the mix, between samples too
    float compression; // the compressor's gain
    float gain;        // in all, at the block's first sample
} block;

typedef struct {
    mb_audio audio;
    block *blocks; // and one more, where the last block's gain ends
    int block_count, workers;
    bool rough; // only a little of each part is metered
} desk;

static float from_decibels(double decibels)
{
    return (float)pow(10, decibels / 20);
}

static float louder_side(mb_stereo sound)
{
    return mb_max(fabsf(sound.x), fabsf(sound.y));
}

// Returns the highest. Values halfway between samples find the true peak to within 0.5 dB, since
// little of the sound is above 10 kHz.
static float find_peaks(desk *mix)
{
    float highest = 0;
    for (int i = 2; i + 3 < mix->audio.count; i++) {
        const mb_stereo *at = &mix->audio.samples[i];
        mb_stereo halfway =
            0.6f * (at[0] + at[1]) - 0.12f * (at[-1] + at[2]) + 0.02f * (at[-2] + at[3]);
        float peak = mb_max(louder_side(*at), louder_side(halfway));
        mix->blocks[i / BLOCK].peak = mb_max(mix->blocks[i / BLOCK].peak, peak);
        highest = mb_max(highest, peak);
    }
    return highest;
}

static void compress(desk *mix, float gain)
{
    float power = 0;
    for (int b = 0; b < mix->block_count; b++) {
        mb_stereo sum = 1e-12f; // keeps silence from decaying into slow subnormal numbers
        for (int i = b * BLOCK; i < (b + 1) * BLOCK; i++)
            sum += mix->audio.samples[i] * mix->audio.samples[i];
        float now = (sum.x + sum.y) * gain * gain / (2 * BLOCK);
        power += (now - power) * BLOCK / MB_SOUND_RATE / (now > power ? attack_time : release_time);
        mix->blocks[b + 1].compression = sqrtf(threshold / mb_max(sqrtf(power), threshold));
    }
}

static void limit(desk *mix, float gain)
{
    block *blocks = mix->blocks;
    for (int b = 0; b <= mix->block_count; b++) {
        // A gain ends one block and starts the next, so it answers for the peaks of both.
        float peak = mb_max(blocks[b].peak, b ? blocks[b - 1].peak : 0);
        float wanted = gain * blocks[b].compression;
        blocks[b].gain = wanted * peak > ceiling ? ceiling / peak : wanted;
        if (b)
            blocks[b].gain = mb_min(blocks[b].gain, blocks[b - 1].gain * limiter_release);
    }
    for (int b = mix->block_count; b > 0; b--)
        blocks[b - 1].gain = mb_min(blocks[b - 1].gain, blocks[b].gain * limiter_attack);
}

// `out` may be the blocks' own samples.
static void apply(const desk *mix, int first, int count, mb_stereo *out)
{
    for (int b = first; b < first + count; b++) {
        float gain = mix->blocks[b].gain;
        float slope = (mix->blocks[b + 1].gain - gain) / BLOCK;
        for (int i = 0; i < BLOCK; i++)
            *out++ = mix->audio.samples[b * BLOCK + i] * (gain + slope * (float)i);
    }
}

static int part_blocks(const desk *mix)
{
    return (mix->block_count / (PARTS * BLOCKS_PER_HOP) + 1) * BLOCKS_PER_HOP;
}

// The mix is metered in parts that overlap by all but one hop of the meter's window, so that
// together they hold the windows of the whole, each once.
static bool meter_part(const desk *mix, int part, ebur128_state *meter)
{
    int start = part * part_blocks(mix);
    int end = start + (mix->rough ? ROUGH_BLOCKS : part_blocks(mix)) +
              (HOPS_PER_WINDOW - 1) * BLOCKS_PER_HOP;
    for (int b = start; b < end && b < mix->block_count; b += BLOCKS_PER_HOP) {
        mb_stereo hop[BLOCKS_PER_HOP * BLOCK];
        int count = mix->block_count - b < BLOCKS_PER_HOP ? mix->block_count - b : BLOCKS_PER_HOP;
        apply(mix, b, count, hop);
        if (ebur128_add_frames_float(meter, (const float *)hop, (size_t)count * BLOCK) !=
            EBUR128_SUCCESS)
            return false;
    }
    return true;
}

// The loudness that the mix would have with this gain before the limiter.
static bool try_gain(desk *mix, double decibels, double *loudness)
{
    limit(mix, from_decibels(decibels));
    ebur128_state *meters[PARTS];
    for (int i = 0; i < PARTS; i++)
        meters[i] = ebur128_init(2, MB_SOUND_RATE, EBUR128_MODE_I);
    bool metered = true;
#pragma omp parallel for num_threads(mix->workers) reduction(& : metered)
    for (int i = 0; i < PARTS; i++)
        metered &= meters[i] && meter_part(mix, i, meters[i]);
    metered =
        metered && ebur128_loudness_global_multiple(meters, PARTS, loudness) == EBUR128_SUCCESS;
    for (int i = 0; i < PARTS; i++)
        if (meters[i])
            ebur128_destroy(&meters[i]);
    return metered;
}

static bool is_in_window(double loudness)
{
    return loudness >= target_loudness && loudness <= target_loudness + loudness_window;
}

// Goes on from a gain and its loudness, and leaves the last try in the blocks.
static bool search(desk *mix, double *decibels, double *loudness)
{
    double yield = 0.7; // LU for each dB of gain
    for (int try = 0; try < MAX_TRIES && isfinite(*loudness) && !is_in_window(*loudness); try++) {
        double before = *loudness, step = (target_loudness + loudness_window / 2 - before) / yield;
        *decibels += step;
        if (!try_gain(mix, *decibels, loudness))
            return false;
        yield = fmin(fmax((*loudness - before) / step, 0.2), 1);
    }
    return true;
}

// A sparse mix could lie wholly between the places that are metered roughly.
static bool is_busy(const desk *mix, float peak)
{
    int sounding = 0;
    for (int b = 0; b < mix->block_count; b++)
        sounding += mix->blocks[b].peak > 1e-3f * peak;
    return sounding > mix->block_count / 4 * 3;
}

// Leaves the gains in the blocks. False if memory ran out.
static bool find_gains(desk *mix, float peak, mb_progress progress)
{
    for (int b = 0; b <= mix->block_count; b++)
        mix->blocks[b].compression = 1;
    double decibels = 20 * log10((double)ceiling / peak), loudness = 0;
    mix->rough = part_blocks(mix) > 3 * ROUGH_BLOCKS && is_busy(mix, peak);
    if (!try_gain(mix, decibels, &loudness))
        return false;
    if (isinf(loudness)) // too short to meter, so it stays at full scale
        return true;
    decibels += target_loudness - loudness;
    compress(mix, from_decibels(decibels));
    if (mix->rough && !(try_gain(mix, decibels, &loudness) && search(mix, &decibels, &loudness)))
        return false;
    mb_report_progress(progress, "loudness", 0.5);
    mix->rough = false;
    if (!try_gain(mix, decibels, &loudness) || !search(mix, &decibels, &loudness))
        return false;
    // After the limiter, gain and loudness fall together.
    float trim = from_decibels(fmin(target_loudness - loudness, 0));
    for (int b = 0; b <= mix->block_count; b++)
        mix->blocks[b].gain *= trim;
    return true;
}

bool mb_master(mb_audio audio, int workers, mb_progress progress, mb_error *error)
{
    desk mix = {.audio = audio, .block_count = audio.count / BLOCK, .workers = workers};
    mix.blocks = calloc((size_t)mix.block_count + 1, sizeof *mix.blocks);
    if (!mix.blocks)
        return mb_out_of_memory(error);
    float peak = find_peaks(&mix);
    bool found = peak == 0 || find_gains(&mix, peak, progress);
    if (found)
        apply(&mix, 0, mix.block_count, audio.samples);
    free(mix.blocks);
    mb_report_progress(progress, "loudness", 1);
    return found || mb_out_of_memory(error);
}
