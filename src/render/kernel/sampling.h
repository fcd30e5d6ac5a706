// Samples a block of pixels until it is quiet enough. Looking is cheap and is not filtered, so it
// goes on after the tracing of light has stopped.
#ifndef MB_KERNEL_SAMPLING_H
#define MB_KERNEL_SAMPLING_H

#include "render/kernel/filter.h"
#include "render/kernel/sampled.h"
#include "render/kernel/shading.h"
#include "render/kernel/tone.h"

// A mirrored ray's noise counts this many times the light's, because no filter smooths it.
#define SHELL_WEIGHT 3.0f

// The share of the light's variance that its filter leaves.
#define LIGHT_LEFT 0.4f

// A pixel's few samples can agree by chance, so its block's variance counts for this much.
#define BLOCK_SHARE 0.25f

// In pixels. A tremble must not count, or the noise at rest would change with it.
#define LEAST_STREAK 0.4f
#define MOVING_EFFORT 2.1f

// Sums over the samples that looked, and the sums of their squares.
STRUCT(Looked)
{
    real3 sharp, albedo;
    real3 sharp_squares, albedo_squares;
};

// Sums over the samples that traced light too. Products are of luminances.
STRUCT(Traced)
{
    real3 coat, albedo, shell;
    real coat_squares, coat_albedos, albedo_squares, shell_squares;
    real3 place;        // the normal's x and y, and the depth past the focus
    real place_squares; // as the filter weighs them
    real metal, count;  // of the samples that met a coat
};

FUNCTION Looked add_view(Looked sums, real3 sharp, real3 albedo)
{
    sums.sharp += sharp;
    sums.albedo += albedo;
    sums.sharp_squares += sharp * sharp;
    sums.albedo_squares += albedo * albedo;
    return sums;
}

FUNCTION Traced add_shade(Traced sums, View view, Shade found, real3 albedo)
{
    sums.coat += found.coat;
    sums.albedo += albedo;
    sums.shell += found.shell;
    real coat = luminance(found.coat);
    real share = luminance(albedo);
    real shell = luminance(found.shell);
    sums.coat_squares += coat * coat;
    sums.coat_albedos += coat * share;
    sums.albedo_squares += share * share;
    sums.shell_squares += shell * shell;
    mask met = view.share > 0.0f;
    real3 place = only3(met, real3(x_of(view.coat.normal), y_of(view.coat.normal),
                                   view.distance - frames[0].lens.y));
    sums.place += place;
    sums.place_squares += dot(place * place, place_strictness(1));
    sums.metal += only(view.coat.metal, 1.0f);
    sums.count += only(met, 1.0f);
    return sums;
}

// What the sums come to.
STRUCT(Estimate)
{
    real3 sharp, albedo, light;
    real variance; // of the light's luminance
    real noise;    // the variance that filtering the light will leave, in steps of sRGB
    float view_noise, light_noise; // how far one sample strays, steps of sRGB over the block
};

// Evenly spread samples converge faster than random ones, by about this factor in variance.
FUNCTION float evenness(int count)
{
    return 2.0f / sqrt(to_float(count));
}

FUNCTION Estimate estimate(Looked looked, int looks, Traced traced, int traces)
{
    float per_look = 1.0f / to_float(looks);
    float per_trace = 1.0f / to_float(traces);
    Estimate pixel;
    real3 sharp = looked.sharp * per_look;
    pixel.sharp = sharp + traced.shell * per_trace;
    pixel.albedo = looked.albedo * per_look;
    // A pixel whose traced samples all missed takes its block's light.
    vec3 usual = block_mean3(traced.coat) / (block_mean3(traced.albedo) + 1e-9f);
    pixel.light = (traced.coat + spread(usual * 1e-6f)) / (traced.albedo + 1e-6f);

    real albedo = luminance(traced.albedo) + 1e-6f;
    real light = luminance(traced.coat) / albedo;
    real residue = max(traced.coat_squares -
                           light * (2.0f * traced.coat_albedos - light * traced.albedo_squares),
                       0.0f);
    pixel.variance = residue / (albedo * albedo) * evenness(traces);

    real3 steps = steps_per_radiance(pixel.sharp + pixel.albedo * pixel.light);
    real3 view_variance = looked.sharp_squares * per_look - sharp * sharp +
                          (looked.albedo_squares * per_look - pixel.albedo * pixel.albedo) *
                              pixel.light * pixel.light;
    real shell = luminance(traced.shell) * per_trace;
    real shell_variance = max(traced.shell_squares * per_trace - shell * shell, 0.0f);
    real steps_squared = square(luminance(steps));
    real view_noise = max(dot(view_variance, steps * steps) * (1.0f / 3.0f), 0.0f);
    // Where the albedo wavers, surfaces meet, and too few traces may have missed one's light.
    real contrast = light - luminance(usual);
    real wavering = luminance(looked.albedo_squares * per_look - pixel.albedo * pixel.albedo);
    real light_variance =
        residue * per_trace + SHELL_WEIGHT * shell_variance + wavering * contrast * contrast;
    pixel.view_noise = sqrt(block_mean(view_noise));
    pixel.light_noise = sqrt(max(block_mean(light_variance * steps_squared), 0.0f));
    pixel.noise = view_noise * per_look * evenness(looks) +
                  (shell_variance + LIGHT_LEFT * residue * per_trace) * steps_squared * per_trace;
    pixel.variance = mix(pixel.variance, block_mean(pixel.variance), BLOCK_SHARE);
    pixel.noise = mix(pixel.noise, block_mean(pixel.noise), BLOCK_SHARE);
    return pixel;
}

FUNCTION void store_estimate(int x, int y, Estimate pixel, Traced traced)
{
    real per_coat = 1.0f / max(traced.count, 1.0f);
    real3 place = scaled(traced.place, per_coat);
    Sampled taken;
    taken.sharp = pixel.sharp;
    taken.albedo = pixel.albedo;
    taken.light = pixel.light;
    taken.place = place + real3(0.0f, 0.0f, only(traced.count > 0.0f, frames[0].lens.y));
    taken.metal = traced.metal * per_coat;
    real scatter_of_guides = traced.place_squares * per_coat -
                             dot(place * place, place_strictness(1)) +
                             METAL_STRICTNESS * taken.metal * (1.0f - taken.metal);
    taken.guide_variance = max(scatter_of_guides, 0.0f) * per_coat;
    taken.variance = pixel.variance;
    taken.noise = pixel.noise;
    store_sampled(x, y, taken);
}

FUNCTION bool shows_nothing(int tile)
{
    return list_starts[tile * LIST_COUNT] == list_starts[(tile + 1) * LIST_COUNT];
}

// Noise boils where something moves, and lies still elsewhere.
FUNCTION float care_for(int tile)
{
    int list = tile * LIST_COUNT + LIST_OPAQUE;
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++)
        if (primitives[entries[i].primitive].center.w >
            LEAST_STREAK * frames[0].forward.w * entries[i].depth)
            return MOVING_EFFORT;
    return 1.0f;
}

// How far a block's sampling has got.
STRUCT(Tally)
{
    Looked looked;
    Traced traced;
    int looks, traces;
    int goal; // the looks at which it next judges its noise; 0 once the block is stored
    bool tracing;
};

FUNCTION Tally first_tally(int x, int y)
{
    real3 zero = triple(0.0f);
    real none = 0.0f;
    Looked looked = {zero, zero, zero, zero};
    Traced traced = {zero, zero, zero, none, none, none, none, zero, none, none, none};
    Tally tally = {looked, traced, 0, 0, shows_nothing(tile_at(x, y)) ? 1 : frames[0].effort.least,
                   true};
    return tally;
}

// Pauses at `limit` looks, unless the block is done by then. On a GPU, a block that is done still
// goes through `estimate` with the rest of its tile.
ROUTINE Tally sample_up_to(int limit, Tally tally, int x, int y)
{
    Effort effort = frames[0].effort;
    int tile = tile_at(x, y);
    float care = care_for(tile);
    while (any_block(tally.goal > 0)) {
        for (; tally.looks < min(tally.goal, limit); tally.looks++) {
            Dice dice = dice_for(x + LANE_X, y + LANE_Y, y * frames[0].width + x, tally.looks,
                                 effort.least);
            Ray ray = sample_camera(x + LANE_X, y + LANE_Y, dice);
            View view = look_along(tile, ray, tally.tracing && BOUNCE == BOUNCE_CACHED);
            real3 albedo = albedo_of(view);
            tally.looked = add_view(tally.looked, view.sharp, albedo);
            if (tally.tracing)
                tally.traced = add_shade(tally.traced, view, shade(view, ray, dice), albedo);
        }
        if (any_block(tally.looks < tally.goal))
            break;
        tally.traces = tally.tracing ? tally.looks : tally.traces;
        Estimate pixel = estimate(tally.looked, tally.looks, tally.traced, tally.traces);
        tally.tracing =
            tally.tracing && to_float(tally.traces) < care * effort.light_rate * pixel.light_noise;
        tally.goal *= 2;
        bool noisy =
            tally.tracing || to_float(tally.looks) < care * effort.view_rate * pixel.view_noise;
        if (tally.goal > 0 && (2 * tally.looks > effort.most || !noisy)) {
            store_estimate(x, y, pixel, tally.traced);
            tally.goal = 0;
        }
    }
    return tally;
}

// Traces the same eight paths through a tile in every frame. They come out differently when a
// shadow or a reflection passes over it.
ROUTINE void watch_pass(int tile)
{
    changes[tile] = 0.0f;
    if (shows_nothing(tile))
        return;
    whole x = tile % frames[0].tiles_across * TILE_SIZE + 2 * LANE_X + LANE_Y;
    whole y = tile / frames[0].tiles_across * TILE_SIZE + 4 * LANE_Y + 2 * (LANE_X & 1);
    Dice dice = dice_for(x, y, tile, 0, 1);
    Ray ray = sample_camera(x, y, dice);
    View view = look_along(tile, ray, BOUNCE == BOUNCE_CACHED);
    Shade found = shade(view, ray, dice);
    real seen =
        srgb_steps(tone_map(dot(view.sharp + found.coat + found.shell, splat3(1.0f / 3.0f))));
    int corner = tile * BLOCK_WIDTH * BLOCK_HEIGHT;
    changes[tile] = block_mean(abs(seen - load_block(sentinels, corner, BLOCK_WIDTH)));
    store_block(sentinels, corner, BLOCK_WIDTH, seen);
}

#endif
