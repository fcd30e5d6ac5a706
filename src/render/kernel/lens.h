// The thin-lens camera.
#ifndef MB_KERNEL_LENS_H
#define MB_KERNEL_LENS_H

#include "render/kernel/dice.h"

// Through a point of the image, in pixels from its top left corner, from a point of the lens, in
// radii of the aperture.
FUNCTION Ray camera_ray(Pair point, Pair on_lens, real time)
{
    real3 right = spread(frames[0].right.xyz);
    real3 down = spread(frames[0].down.xyz);
    real3 offset = scaled(scaled(right, on_lens.u) + scaled(down, on_lens.v),
                          frames[0].lens.x / frames[0].forward.w);
    real3 toward = spread(frames[0].corner.xyz) + scaled(right, point.u) + scaled(down, point.v);
    Ray ray;
    ray.origin = spread(frames[0].eye.xyz) + offset;
    ray.direction = normalize(scaled(toward, frames[0].lens.y) - offset);
    ray.time = time;
    return ray;
}

// A pixel reaches this far from its middle, and counts for less toward there.
FUNCTION real across_pixel(real number)
{
    real s = 2.0f * number - 1.0f;
    return 0.5f + s * (0.5f + (PIXEL_REACH - 0.5f) * s * s);
}

FUNCTION Ray sample_camera(whole x, whole y, Dice dice)
{
    Dice placing = dice;
    if (BOUNCE == BOUNCE_GUESSED) {
        // Every pixel takes the same points, starting off its edge.
        placing.key = 0U;
        placing.index += 0x40000000U;
    }
    Pair within_pixel = roll(placing, PAIR_PIXEL);
    Pair disc = roll(dice, PAIR_LENS);
    real radius = sqrt(disc.v);
    return camera_ray(
        pair(to_real(x) + across_pixel(within_pixel.u), to_real(y) + across_pixel(within_pixel.v)),
        pair(wave(disc.u + 0.25f) * radius, wave(disc.u) * radius),
        2.0f * roll(dice, PAIR_TIME).u - 1.0f);
}

// How many metres a pixel spans at a distance, with the blur of the lens. Detail that is finer
// than this is smoothed before it is sampled.
FUNCTION real pixel_width(real distance)
{
    real blur = abs(distance - frames[0].lens.y) * (0.5f * frames[0].lens.x / frames[0].lens.y);
    return max(distance * frames[0].forward.w, blur);
}

#endif
