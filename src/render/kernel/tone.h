// From radiance to the bytes of a frame: Narkowicz's fit of the ACES curve, then sRGB.
#ifndef MB_KERNEL_TONE_H
#define MB_KERNEL_TONE_H

#include "render/kernel/maths.h"

FUNCTION vec3 tone_map(vec3 radiance)
{
    vec3 x = max(radiance, splat3(0.0f));
    return min(x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f), splat3(1.0f));
}

// The radiance that tone_map takes to `shown`.
FUNCTION vec3 tone_unmap(vec3 shown)
{
    vec3 a = 2.51f - 2.43f * shown;
    vec3 b = 0.03f - 0.59f * shown;
    return (sqrt(extend(b * b + 0.56f * a * shown, 0.0f)).xyz - b) / (2.0f * a);
}

// Three square roots stand in for the power in sRGB, to within a fiftieth of a step.
FUNCTION uint pack_srgb(vec3 shown)
{
    vec4 x = extend(shown, 0.0f);
    vec4 second = sqrt(max(x, splat4(0.0031308f)));
    vec4 fourth = sqrt(second);
    vec4 curve = 0.6540040f * second + 0.6886780f * fourth - 0.3184900f * sqrt(fourth) -
                 0.0201890f * x - 0.0040030f;
    ivec4 bytes = to_ivec4(min(x * 12.92f, curve) * 255.0f + 0.5f);
    return to_uint(bytes.x | bytes.y << 8 | bytes.z << 16);
}

#endif
