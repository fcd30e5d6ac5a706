#include "render/looks.h"

#include "render/kernel/maths.h"
#include "render/lighting.h"

static const mb_look looks[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {{0.3f, 0.42f, 0.38f}, 0, FINISH_GLASS},
    [MB_GLASS] = {{0.3f, 0.42f, 0.38f}, 0, FINISH_GLASS},
    [MB_BRASS] = {{0.43f, 0.245f, 0.073f}, 0.125f, FINISH_METAL},
    [MB_COPPER] = {{0.44f, 0.15f, 0.067f}, 0.15f, FINISH_METAL},
    [MB_STEEL] = {{0.13f, 0.135f, 0.145f}, 0.15f, FINISH_METAL},
    [MB_WALNUT] = {{0.015f, 0.0077f, 0.0045f}, 0.3f, FINISH_WOOD},
    [MB_RUBBER] = {{0.003f, 0.003f, 0.0035f}, 0.45f, FINISH_MATTE},
    [MB_LED] = {{0, 0, 0}, 0, FINISH_LED},
};

mb_look mb_material_look(mb_material material)
{
    return looks[material];
}

float mb_tone_unmap(float shown)
{
    float a = TONE_A - TONE_C * shown, b = TONE_B - TONE_D * shown;
    return (sqrt(b * b + 4 * TONE_E * a * shown) - b) / (2 * a);
}

// The radiance that comes out of the tone curve as `color`, with headroom left for highlights.
static vec3 radiance_of(mb_color color)
{
    vec3 shown = mb_color_to_linear(color) * 0.88f;
    return vec3(mb_tone_unmap(shown.x), mb_tone_unmap(shown.y), mb_tone_unmap(shown.z));
}

// The shell's reflections and the ribbons add grey, so the core is made that much purer. The
// tone curve gives less to a light marble's lit side than it takes from the other, which is made
// up.
vec3 mb_core_color(mb_color color)
{
    vec3 radiance = radiance_of(color);
    vec3 purer = max(radiance - 0.016f - 0.035f * largest(radiance), 0.25f * radiance);
    purer *= 1 + min(1.8f * radiance, splat3(0.6f));
    return purer / max(largest(purer) / 0.92f, MB_LIGHT_LEVEL);
}

vec3 mb_led_radiance(mb_color color)
{
    return radiance_of(color) * 1.8f + 0.006f;
}
