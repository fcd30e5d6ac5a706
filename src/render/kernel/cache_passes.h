// Fills the light cache: the lit layer by whole paths, then the bounced layer from the lit one.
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

ROUTINE void trace_patch_pass(int layer, int index)
{
    Patch job = patches[index];
    Chart chart = charts[job.chart];
    Ray site = texel_sites(chart, job);
    whole texel = texel_at(chart, layer, job.x + LANE_X, job.y + LANE_Y);
    real3 sum = triple(0.0f);
    for (int i = 0; i < job.samples; i++) {
        Dice dice =
            dice_for(texel, texel, chart.first + job.y * chart.width + job.x, i, job.samples);
        Ray ray = site;
        ray.direction = sample_lambert(site.direction, roll(dice, PAIR_BOUNCE));
        if (layer == LAYER_BOUNCED)
            sum += trace_to_cache(ray, EVERY_LANE);
        else
            sum += trace_path(ray, EVERY_LANE, dice) +
                   light_on_white(site, site.direction, EVERY_LANE, dice, PAIR_LAMPS);
    }
    scatter(raw_texels, texel, sum * (1.0f / to_float(job.samples)));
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

// A probe's first patch fits it. A face's patches blur their texels with their neighbours.
ROUTINE void smooth_patch_pass(int layer, int index)
{
    Patch job = patches[index];
    Chart chart = charts[job.chart];
    if (chart.face == FACE_ROUND) {
        if (job.y == 0)
            fit_probe(chart, layer);
        return;
    }
    real3 sum = triple(0.0f);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            whole x = clamp(job.x + dx + LANE_X, 0, chart.width - 1);
            whole y = clamp(job.y + dy + LANE_Y, 0, chart.height - 1);
            sum += gather(raw_texels, texel_at(chart, layer, x, y)) *
                   (to_float((2 - dx * dx) * (2 - dy * dy)) / 16.0f);
        }
    }
    scatter(texels, texel_at(chart, layer, job.x + LANE_X, job.y + LANE_Y), sum);
}

#endif
