// Takes a block's samples and keeps their sums.
#ifndef MB_KERNEL_TALLY_H
#define MB_KERNEL_TALLY_H

#include "render/kernel/filter.h"
#include "render/kernel/glass.h"
#include "render/kernel/shading.h"

// Sums of colours and vectors. Over the samples that took STEP_LOOK:
#define SUM_SHARP 0 // the sky, LEDs and highlights
#define SUM_GLINT 1 // the softboxes in metal
#define SUM_MATTE 2 // the albedo of the other coats
#define SUM_METAL 3 // and of metal
#define SUM_PLACE 4 // the normal's x and y, and the depth past the focus
// Over those that took another step. A kind of light is followed by the albedo that it fell on.
#define SUM_LIT 5     // 2: all light on the coats that are not metal
#define SUM_BOUNCED 7 // 2: what metal mirrors
#define SUM_SHELL 9   // what marbles mirror
#define SUM_GLAZE 10  // what glass adds
#define SUM_COUNT 11

// Sums of numbers. The first are the squares of those above: of their brightness, of the place as
// the filter weighs it, and for SUM_GLINT with the sharp radiance in it.
#define SUM_LIT_PRODUCT SUM_COUNT // of the light's brightness and the albedo's
#define SUM_BOUNCED_PRODUCT (SUM_COUNT + 1)
#define SUM_PASSED (SUM_COUNT + 2) // the share that glass lets through
#define SUM_COATS (SUM_COUNT + 3)  // how many samples met one
#define SUM_METALS (SUM_COUNT + 4)
#define NUMBER_COUNT (SUM_COUNT + 5)

#if 3 * SUM_COUNT + NUMBER_COUNT != TALLY_PLANES
#error "TALLY_PLANES must count a tally's sums"
#endif

#define EVERY_STEP ((1 << STEP_COUNT) - 1)

STRUCT(Tally)
{
    real3 sums[SUM_COUNT];
    real numbers[NUMBER_COUNT];
    int counts[STEP_COUNT]; // how many samples have taken each step
    int steps;              // a bit for each that goes on
    int goal;               // the looks at which it next judges its noise; 0 once it is stored
};

FUNCTION Tally empty_tally(int goal)
{
    Tally tally;
    UNROLLED
    for (int i = 0; i < SUM_COUNT; i++)
        tally.sums[i] = triple(0.0f);
    UNROLLED
    for (int i = 0; i < NUMBER_COUNT; i++)
        tally.numbers[i] = 0.0f;
    UNROLLED
    for (int step = 0; step < STEP_COUNT; step++)
        tally.counts[step] = 0;
    tally.steps = EVERY_STEP;
    tally.goal = goal;
    return tally;
}

// Between two passes a tally waits in its block's planes, which are about to be replaced anyway.
FUNCTION void put_aside(int x, int y, Tally tally)
{
    UNROLLED
    for (int i = 0; i < SUM_COUNT; i++)
        store_planes(3 * i, x, y, tally.sums[i]);
    UNROLLED
    for (int i = 0; i < NUMBER_COUNT; i++)
        store_plane(3 * SUM_COUNT + i, x, y, tally.numbers[i]);
}

// `count` samples had taken every step.
FUNCTION Tally take_back(int x, int y, int count)
{
    Tally tally = empty_tally(count);
    UNROLLED
    for (int i = 0; i < SUM_COUNT; i++)
        tally.sums[i] = load_planes(3 * i, x, y);
    UNROLLED
    for (int i = 0; i < NUMBER_COUNT; i++)
        tally.numbers[i] = load_plane(3 * SUM_COUNT + i, x, y);
    UNROLLED
    for (int step = 0; step < STEP_COUNT; step++)
        tally.counts[step] = count;
    return tally;
}

// Luminance would all but ignore the noise of a blue marble.
FUNCTION real brightness(real3 color)
{
    return dot(color, vec3(0.33f, 0.47f, 0.2f));
}

#define ADD_TO(tally, sum, color) \
    (tally).sums[sum] += (color); \
    (tally).numbers[sum] += square(brightness(color))

FUNCTION bool takes(int steps, int step)
{
    return (steps >> step & 1) != 0;
}

// The pixels (x, y) lie in the tile.
FUNCTION Tally add_sample(Tally tally, int tile, whole x, whole y, Dice dice)
{
    bool lighting = takes(tally.steps, STEP_LIGHT);
    Ray ray = sample_camera(x, y, dice);
    View view = look_along(tile, ray, lighting && BOUNCE == BOUNCE_CACHED);
    if (takes(tally.steps, STEP_GLASS)) {
        Glaze glaze = find_glaze(tile, ray, view.distance);
        ADD_TO(tally, SUM_GLAZE, glaze.added);
        tally.numbers[SUM_PASSED] += glaze.passed;
        view = dimmed(view, glaze.passed);
    } else {
        view = dimmed(view, tally.numbers[SUM_PASSED] / to_float(tally.counts[STEP_GLASS]));
    }

    mask met = view.share > 0.0f;
    mask metal = view.coat.metal;
    real3 place = only3(met, real3(x_of(view.coat.normal), y_of(view.coat.normal),
                                   view.distance - frames[0].lens.y));
    tally.sums[SUM_PLACE] += place;
    tally.numbers[SUM_PLACE] += dot(place * place, place_strictness(1));
    tally.numbers[SUM_COATS] += only(met, 1.0f);
    tally.numbers[SUM_METALS] += only(metal, 1.0f);
    real3 matte_albedo = only3(!metal, albedo_of(view));
    real3 metal_albedo = only3(metal, albedo_of(view));
    ADD_TO(tally, SUM_MATTE, matte_albedo);
    ADD_TO(tally, SUM_METAL, metal_albedo);

    real3 light = direct_light(view, ray, dice, lighting ? met : metal);
    tally.sums[SUM_SHARP] += view.sharp;
    tally.sums[SUM_GLINT] += only3(metal, light);
    tally.numbers[SUM_GLINT] += square(brightness(view.sharp + only3(metal, light)));
    if (takes(tally.steps, STEP_MIRROR)) {
        Indirect found = indirect_light(view, ray, dice);
        real3 bounced = only3(metal, found.coat);
        ADD_TO(tally, SUM_BOUNCED, bounced);
        ADD_TO(tally, SUM_BOUNCED + 1, metal_albedo);
        tally.numbers[SUM_BOUNCED_PRODUCT] += brightness(bounced) * brightness(metal_albedo);
        ADD_TO(tally, SUM_SHELL, found.shell);
        light += found.coat;
    }
    if (lighting) {
        light = only3(!metal, light + scaled(view.coat.color * view.cached, view.share));
        ADD_TO(tally, SUM_LIT, light);
        ADD_TO(tally, SUM_LIT + 1, matte_albedo);
        tally.numbers[SUM_LIT_PRODUCT] += brightness(light) * brightness(matte_albedo);
    }
    UNROLLED
    for (int step = 0; step < STEP_COUNT; step++)
        tally.counts[step] += takes(tally.steps, step) ? 1 : 0;
    return tally;
}

#endif
