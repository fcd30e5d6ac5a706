// Decides how many samples a block of pixels takes: none if it has not changed, or else as many as
// make each step of its work quiet enough.
#ifndef MB_KERNEL_SAMPLING_H
#define MB_KERNEL_SAMPLING_H

#include "render/kernel/estimate.h"

// In pixels. A tremble must not count, or the noise at rest would change with it.
#define LEAST_STREAK 0.4f
#define MOVING_EFFORT 1.6f
// A block keeps its samples until its first few have changed by this many steps of sRGB.
#define LEAST_CHANGE 3.0f
// How far a block at first goes by the noise around it rather than its own.
#define NEARBY_SHARE 0.9f

FUNCTION bool shows_nothing(int tile)
{
    return list_starts[tile * LIST_COUNT] == list_starts[(tile + 1) * LIST_COUNT];
}

// A number that stands for the set of things that move in a tile; 0 if nothing does.
FUNCTION uint movers_in(int tile)
{
    int list = tile * LIST_COUNT + LIST_OPAQUE;
    uint movers = 0U;
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++)
        if (primitives[entries[i].primitive].center.w >
            LEAST_STREAK * frames[0].forward.w * entries[i].depth)
            movers += to_uint(entries[i].primitive) + 1U;
    return movers;
}

// Noise boils where something moves, and lies still elsewhere.
FUNCTION float care_for(uint movers)
{
    return movers != 0U ? MOVING_EFFORT : 1.0f;
}

FUNCTION real steps_of(real radiance)
{
    return srgb_steps(tone_map(radiance));
}

// While every sample has taken every step.
FUNCTION real3 radiance_in(Tally tally)
{
    real3 sum = tally.sums[SUM_SHARP] + tally.sums[SUM_GLINT] + tally.sums[SUM_LIT] +
                tally.sums[SUM_BOUNCED] + tally.sums[SUM_SHELL] + tally.sums[SUM_GLAZE];
    return sum * (1.0f / to_float(tally.counts[STEP_LOOK]));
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
    Tally tally = add_sample(empty_tally(1), tile, x, y, dice_for(x, y, tile, 0, 1));
    real seen = steps_of(brightness(radiance_in(tally)));
    int corner = tile * BLOCK_WIDTH * BLOCK_HEIGHT;
    changes[tile] = block_mean(abs(seen - load_block(sentinels, corner, BLOCK_WIDTH)));
    store_block(sentinels, corner, BLOCK_WIDTH, seen);
}

FUNCTION Tally add_samples(int looks, Tally tally, int x, int y)
{
    while (tally.counts[STEP_LOOK] < looks)
        tally = add_sample(tally, tile_at(x, y), x + LANE_X, y + LANE_Y,
                           dice_for(x + LANE_X, y + LANE_Y, y * frames[0].width + x,
                                    tally.counts[STEP_LOOK], frames[0].effort.least));
    return tally;
}

// Of the block at a pixel, or the nearest one in the frame.
FUNCTION int report_at(int x, int y)
{
    int width = frames[0].tiles_across * TILE_SIZE;
    return clamp(y, 0, frames[0].tiles_down * TILE_SIZE - 1) / BLOCK_HEIGHT * width / BLOCK_WIDTH +
           clamp(x, 0, width - 1) / BLOCK_WIDTH;
}

// Takes a block's first few samples, and reports on them. They use the same random numbers in every
// frame, so what has not changed comes out the same.
ROUTINE void scout_pass(int x, int y)
{
    Report report = {splat4(0.0f), 0, movers_in(tile_at(x, y))};
    // The edge of a streak can miss these samples, so none is kept as a mover comes or goes.
    bool keeping = frames[0].updating != 0 && reports[report_at(x, y)].movers == report.movers;
    if (!shows_nothing(tile_at(x, y))) {
        Tally tally = add_samples(frames[0].effort.least, empty_tally(0), x, y);
        // By channel, since an LED can change its hue and not its brightness.
        real3 color = radiance_in(tally);
        real3 seen = real3(steps_of(x_of(color)), steps_of(y_of(color)), steps_of(z_of(color)));
        real3 apart = seen - load_planes(PLANE_SCOUTED, x, y);
        float change = sqrt(block_mean(dot(apart, apart)) / 3.0f);
        report.noises = estimate(tally).noises;
        if (keeping && change * care_for(report.movers) < LEAST_CHANGE) {
            report.settled = 1;
        } else {
            store_planes(PLANE_SCOUTED, x, y, seen);
            put_aside(x, y, tally);
        }
    }
    reports[report_at(x, y)] = report;
}

FUNCTION Tally first_tally(int x, int y)
{
    if (shows_nothing(tile_at(x, y)))
        return empty_tally(1);
    if (frames[0].effort.scouting == 0)
        return empty_tally(frames[0].effort.least);
    if (reports[report_at(x, y)].settled != 0)
        return empty_tally(0);
    return take_back(x, y, frames[0].effort.least);
}

// A block's first few samples can all miss a thin streak or a glint that its neighbours found.
FUNCTION vec4 with_nearby(vec4 noises, int looks, int x, int y)
{
    if (frames[0].effort.scouting == 0)
        return noises;
    vec4 sum = splat4(0.0f);
    for (int i = 0; i < 9; i++)
        sum += reports[report_at(x + (i % 3 - 1) * BLOCK_WIDTH, y + (i / 3 - 1) * BLOCK_HEIGHT)]
                   .noises;
    float share = NEARBY_SHARE * to_float(frames[0].effort.least) / to_float(max(looks, 4));
    return noises + (sum / 9.0f - noises) * share;
}

// Those of the steps that want more samples than they have had. Every sample looks.
FUNCTION int noisy_steps(int steps, int looks, vec4 wanted)
{
    int noisy = 0;
    for (int step = 0; step < STEP_COUNT; step++)
        noisy |= to_float(looks) < wanted[step] ? steps & 1 << step : 0;
    // Without the cache, the light on a coat needs its bounce.
    if (BOUNCE != BOUNCE_CACHED && takes(noisy, STEP_LIGHT))
        noisy |= 1 << STEP_MIRROR;
    return noisy == 0 || 2 * looks > frames[0].effort.most ? 0 : noisy | 1 << STEP_LOOK;
}

// Pauses at `limit` looks, unless the block is done by then. On a GPU, a block that is done still
// goes through `estimate` with the rest of its tile.
ROUTINE Tally sample_up_to(int limit, Tally tally, int x, int y)
{
    int tile = tile_at(x, y);
    vec4 rates = frames[0].effort.rates * (shows_nothing(tile) ? 0.0f : care_for(movers_in(tile)));
    while (any_block(tally.goal > 0)) {
        tally = add_samples(min(tally.goal, limit), tally, x, y);
        if (any_block(tally.counts[STEP_LOOK] < tally.goal))
            break;
        Estimate so_far = estimate(tally);
        vec4 noises = with_nearby(so_far.noises, tally.goal, x, y);
        vec4 wanted = rates * roots(noises);
        tally.steps = noisy_steps(tally.steps, tally.goal, wanted);
        if (tally.goal > 0 && tally.steps == 0)
            store_sampled(x, y, so_far.pixel);
        tally.goal = tally.steps == 0 ? 0 : 2 * tally.goal;
    }
    return tally;
}

#endif
