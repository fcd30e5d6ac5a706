// From radiance to the bytes of a frame: Narkowicz's fit of the ACES curve, then sRGB.
#ifndef MB_KERNEL_TONE_H
#define MB_KERNEL_TONE_H

#include "render/kernel/vectors.h"

FUNCTION real tone_map(real radiance)
{
    real x = max(radiance, 0.0f);
    return min(x * (TONE_A * x + TONE_B) / (x * (TONE_C * x + TONE_D) + TONE_E), 1.0f);
}

// From 0 to 255. Three square roots stand in for sRGB's power, to within a fiftieth of a step.
FUNCTION real srgb_steps(real shown)
{
    real second = sqrt(max(shown, 0.0031308f));
    real fourth = sqrt(second);
    real curve = 0.6540040f * second + 0.6886780f * fourth - 0.3184900f * sqrt(fourth) -
                 0.0201890f * shown - 0.0040030f;
    return min(shown * 12.92f, curve) * 255.0f;
}

// About how many steps of sRGB a unit of radiance makes, near a radiance. In a close-up, a bright
// edge is blurred over many pixels, and those that caught it by chance are really dark ones. So
// there nothing counts as bright, or such edges would come out ragged.
FUNCTION real3 steps_per_radiance(real3 radiance)
{
    float radii_a_pixel = frames[0].lens.y * frames[0].forward.w / frames[0].lens.z;
    radiance = min(radiance, triple(max(900.0f * square(radii_a_pixel), 0.18f)));
    return 1300.0f / (1.0f + radiance * (6.0f + 30.0f * radiance));
}

#endif
