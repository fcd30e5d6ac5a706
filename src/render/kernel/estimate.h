// What a tally comes to, and how noisy that is.
#ifndef MB_KERNEL_ESTIMATE_H
#define MB_KERNEL_ESTIMATE_H

#include "render/kernel/sampled.h"
#include "render/kernel/tally.h"
#include "render/kernel/tone.h"

// A pixel's few samples can agree by chance, so its block's variance counts for this much.
#define BLOCK_SHARE 0.4f
// The light of a pixel's block counts as a sample that met this much albedo.
#define BLOCK_ALBEDO 0.003f
// A pattern is mostly smooth within a pixel, so even samples leave only this share of its variance.
#define PATTERN_LEFT 0.4f
// The share of the light's variance that its filter leaves.
#define LIGHT_LEFT 0.15f
// A step's noise counts the risk that it has missed a surface this many times, and a shell's noise,
// which no filter of light smooths, this many.
#define DOUBT_WEIGHT 2.0f
#define SHELL_WEIGHT 3.0f

// Of the brightness of one sample.
FUNCTION real variance_of(real3 sum, real squares, float per_sample)
{
    return max(squares * per_sample - square(brightness(sum) * per_sample), 0.0f);
}

#define VARIANCE_OF(sum, step) variance_of(tally.sums[sum], tally.numbers[sum], per[step])

// Radiance over albedo, from the samples that traced it.
STRUCT(Ratio)
{
    real3 light;
    real variance; // of the radiance that one more sample would bring
    real contrast; // squared, with the block's light
};

// `moments` are the sums of radiance squared, radiance times albedo and albedo squared.
FUNCTION Ratio ratio_of(real3 radiance, real3 albedo, real3 moments, float per_sample)
{
    vec3 usual = block_mean3(radiance) / (block_mean3(albedo) + 1e-9f);
    real own = brightness(radiance) / (brightness(albedo) + 1e-6f);
    Ratio ratio;
    ratio.light = (radiance + spread(usual * BLOCK_ALBEDO)) / (albedo + BLOCK_ALBEDO);
    ratio.variance = max(dot(moments, real3(1.0f, -2.0f * own, own * own)), 0.0f) * per_sample;
    ratio.contrast = square(own - brightness(spread(usual)));
    return ratio;
}

#define RATIO_OF(sum, product, step)                                                      \
    ratio_of(tally.sums[sum], tally.sums[(sum) + 1],                                      \
             real3(tally.numbers[sum], tally.numbers[product], tally.numbers[(sum) + 1]), \
             per[step])

FUNCTION Sampled with_guides(Sampled pixel, Tally tally)
{
    real coats = tally.numbers[SUM_COATS];
    real per_coat = 1.0f / max(coats, 1.0f);
    real3 place = scaled(tally.sums[SUM_PLACE], per_coat);
    pixel.place = place + real3(0.0f, 0.0f, only(coats > 0.0f, frames[0].lens.y));
    pixel.metal = tally.numbers[SUM_METALS] * per_coat;
    real variance = tally.numbers[SUM_PLACE] * per_coat - dot(place * place, place_strictness(1)) +
                    METAL_STRICTNESS * pixel.metal * (1.0f - pixel.metal);
    pixel.guide_variance = max(variance, 0.0f) * per_coat;
    return pixel;
}

STRUCT(Estimate)
{
    Sampled pixel;
    vec4 noises; // by step: the variance of one sample over the block, in steps of sRGB
};

FUNCTION vec4 roots(vec4 v)
{
    return vec4(sqrt(v.x), sqrt(v.y), sqrt(v.z), sqrt(v.w));
}

FUNCTION Estimate estimate(Tally tally)
{
    vec4 per = 1.0f / vec4(to_float(tally.counts[0]), to_float(tally.counts[1]),
                           to_float(tally.counts[2]), to_float(tally.counts[3]));
    // Evenly spread samples converge faster than random ones.
    vec4 left = 2.0f * per * roots(per);
    Ratio lit = RATIO_OF(SUM_LIT, SUM_LIT_PRODUCT, STEP_LIGHT);
    Ratio bounced = RATIO_OF(SUM_BOUNCED, SUM_BOUNCED_PRODUCT, STEP_MIRROR);
    real3 matte = tally.sums[SUM_MATTE] * per[STEP_LOOK];
    real3 metal = tally.sums[SUM_METAL] * per[STEP_LOOK];
    Sampled pixel;
    pixel.sharp = tally.sums[SUM_SHARP] * per[STEP_LOOK] +
                  tally.sums[SUM_SHELL] * per[STEP_MIRROR] +
                  tally.sums[SUM_GLAZE] * per[STEP_GLASS];
    pixel.glint = tally.sums[SUM_GLINT] * per[STEP_LOOK];
    pixel.albedo = matte + metal;
    real3 reflected = matte * lit.light + metal * bounced.light;
    pixel.light = reflected / (pixel.albedo + 1e-9f);

    real3 steps = steps_per_radiance(pixel.sharp + pixel.glint + reflected);
    real in_steps = square(brightness(steps));
    real wavering_matte = VARIANCE_OF(SUM_MATTE, STEP_LOOK);
    real wavering_metal = VARIANCE_OF(SUM_METAL, STEP_LOOK);
    real shell = VARIANCE_OF(SUM_SHELL, STEP_MIRROR);
    real glaze = VARIANCE_OF(SUM_GLAZE, STEP_GLASS);
    real sparkle = variance_of(tally.sums[SUM_SHARP] + tally.sums[SUM_GLINT],
                               tally.numbers[SUM_GLINT], per[STEP_LOOK]);
    real pattern = wavering_matte * square(brightness(lit.light)) +
                   wavering_metal * square(brightness(bounced.light));
    real view = sparkle + pattern;
    real light = lit.variance * left[STEP_LIGHT] + bounced.variance * left[STEP_MIRROR];
    real variance = light / square(brightness(pixel.albedo) + 1e-6f);
    real noise = in_steps *
                 ((sparkle + PATTERN_LEFT * pattern) * left[STEP_LOOK] + shell * left[STEP_MIRROR] +
                  0.5f * glaze * left[STEP_GLASS] + LIGHT_LEFT * light);
    pixel.variance = mix(variance, block_mean(variance), BLOCK_SHARE);
    pixel.noise = mix(noise, block_mean(noise), BLOCK_SHARE);

    // Where the albedo wavers, surfaces meet, and too few traces may have missed one's light.
    real lighting = lit.variance + DOUBT_WEIGHT * wavering_matte * lit.contrast;
    real mirroring =
        bounced.variance + DOUBT_WEIGHT * wavering_metal * bounced.contrast + SHELL_WEIGHT * shell;
    Estimate result;
    result.pixel = with_guides(pixel, tally);
    result.noises = vec4(block_mean(view * in_steps), block_mean(lighting * in_steps),
                         block_mean(mirroring * in_steps), block_mean(glaze * in_steps));
    return result;
}

#endif
