// Fills the light cache: one whole path from each texel primes it, and from then on a texel
// gathers its bounced light from the cache itself.
#ifndef MB_KERNEL_CACHE_PASSES_H
#define MB_KERNEL_CACHE_PASSES_H

#include "render/kernel/paths.h"

// A spiral of normals, one for each texel of a probe.
FUNCTION real3 probe_normal(int row)
{
    real place = to_real((row + LANE_Y) * BLOCK_WIDTH + LANE_X) + 0.5f;
    return on_sphere(pair(place * 0.618034f, place * (1.0f / (BLOCK_WIDTH * PROBE_HEIGHT))), -1.0f);
}

// Where a patch's texels are, and as the direction their normals.
FUNCTION Ray texel_sites(Chart chart, Patch job)
{
    int index = chart.primitive;
    Ray site;
    site.time = 0.0f;
    site.origin = spread(primitives[index].center.xyz);
    if (chart.face == FACE_ROUND) {
        site.direction = probe_normal(job.y);
        site.origin += site.direction * (primitives[index].size.x * CORE_SIZE);
        return site;
    }
    vec3 size = chart_box(index);
    int inverse = chart.face >= 4 ? 2 : 1 - chart.face / 2;
    real u = to_real(job.x + LANE_X) * (2.0f / to_float(chart.width - 1)) - 1.0f;
    real v = to_real(job.y + LANE_Y) * (2.0f / to_float(chart.height - 1)) - 1.0f;
    real3 normal = face_order(real3(0.0f, 0.0f, to_float(chart.face % 2 * 2 - 1)), inverse);
    // Just short of the edges, where the next part often begins.
    real3 local = normal * spread(size) +
                  face_order(real3(u, v, 0.0f), inverse) * spread(max(size - 0.002f, 0.5f * size));
    if (primitives[index].shape == SHAPE_TUBE && chart.face < 4) {
        normal = normalize(local * real3(1.0f, 1.0f, 0.0f));
        local = normal * size.x + local * real3(0.0f, 0.0f, 1.0f);
    }
    site.direction = to_world(index, site.time, normal);
    site.origin += to_world(index, site.time, local);
    return site;
}

FUNCTION whole texel_at(Chart chart, int layer, whole x, whole y)
{
    return layer * frames[0].texel_count + chart.first + y * chart.width + x;
}

ROUTINE void trace_patch_pass(int index, bool priming)
{
    Patch job = patches[index];
    Chart chart = charts[job.chart];
    Ray site = texel_sites(chart, job);
    whole texel = texel_at(chart, 0, job.x + LANE_X, job.y + LANE_Y);
    int block = chart.first + job.y * chart.width + job.x;
    int samples = priming ? 1 : job.bounces;
    real3 bounced = triple(0.0f);
    for (int i = 0; i < samples; i++) {
        Dice dice = dice_for(texel, texel, block, i, samples);
        Ray ray = site;
        ray.direction = sample_lambert(site.direction, roll(dice, PAIR_BOUNCE));
        bounced += priming ? trace_path(ray, EVERY_LANE, dice) : trace_to_cache(ray, EVERY_LANE);
    }
    bounced *= 1.0f / to_float(samples);
    samples = priming ? 1 : job.samples;
    real3 direct = triple(0.0f);
    for (int i = 0; i < samples; i++) {
        Dice dice = dice_for(texel, texel, block, i, samples);
        for (int softbox = 0; softbox < SOFTBOX_COUNT; softbox++)
            direct += light_on_white(site, EVERY_LANE, softbox, roll(dice, PAIR_LAMPS + softbox));
    }
    scatter(raw_texels, texel + LAYER_LIT * frames[0].texel_count,
            bounced + direct * (1.0f / to_float(samples)));
    scatter(raw_texels, texel + LAYER_BOUNCED * frames[0].texel_count, bounced);
}

FUNCTION void fit_probe(Chart chart, int layer)
{
    UNROLLED
    for (int term = 0; term < PROBE_TERMS; term++) {
        real3 sum = triple(0.0f);
        for (int row = 0; row < PROBE_HEIGHT; row += BLOCK_HEIGHT)
            sum += scaled(gather(raw_texels, texel_at(chart, layer, LANE_X, row + LANE_Y)),
                          harmonic(term, probe_normal(row)));
        texels[layer * frames[0].texel_count + chart.first + term] =
            extend(block_mean3(sum) * (to_float(BLOCK_HEIGHT) / to_float(PROBE_HEIGHT)), 0.0f);
    }
}

FUNCTION real3 blurred(Chart chart, int layer, Patch job)
{
    real3 sum = triple(0.0f);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            whole x = clamp(job.x + dx + LANE_X, 0, chart.width - 1);
            whole y = clamp(job.y + dy + LANE_Y, 0, chart.height - 1);
            sum += gather(raw_texels, texel_at(chart, layer, x, y)) *
                   (to_float((2 - dx * dx) * (2 - dy * dy)) / 16.0f);
        }
    }
    return sum;
}

// A probe's first patch fits it. A face's patches blur their texels with their neighbours, but for
// the direct light on metal, which shows only in reflections and needs its shadows sharp there.
ROUTINE void smooth_patch_pass(int index)
{
    Patch job = patches[index];
    Chart chart = charts[job.chart];
    if (chart.face == FACE_ROUND) {
        for (int layer = 0; job.y == 0 && layer < LAYER_COUNT; layer++)
            fit_probe(chart, layer);
        return;
    }
    whole lit = texel_at(chart, LAYER_LIT, job.x + LANE_X, job.y + LANE_Y);
    whole bounced = texel_at(chart, LAYER_BOUNCED, job.x + LANE_X, job.y + LANE_Y);
    real3 soft = blurred(chart, LAYER_BOUNCED, job);
    scatter(texels, bounced, soft);
    if (primitives[chart.primitive].finish == FINISH_METAL)
        scatter(texels, lit, gather(raw_texels, lit) - gather(raw_texels, bounced) + soft);
    else
        scatter(texels, lit, blurred(chart, LAYER_LIT, job));
}

#endif
