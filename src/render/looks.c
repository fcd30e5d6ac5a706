#include "render/looks.h"

#include "render/kernel/tone.h"
#include "render/lighting.h"

static const mb_look looks[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {{0.5f, 0.72f, 0.68f}, 0, FINISH_GLASS},
    [MB_GLASS] = {{0.5f, 0.72f, 0.68f}, 0, FINISH_GLASS},
    [MB_BRASS] = {{0.9f, 0.55f, 0.19f}, 0.17f, FINISH_METAL},
    [MB_COPPER] = {{0.86f, 0.31f, 0.14f}, 0.22f, FINISH_METAL},
    [MB_STEEL] = {{0.3f, 0.31f, 0.33f}, 0.18f, FINISH_METAL},
    [MB_WALNUT] = {{0.03f, 0.0165f, 0.0103f}, 0.4f, FINISH_WOOD},
    [MB_RUBBER] = {{0.006f, 0.006f, 0.007f}, 0.45f, FINISH_MATTE},
    [MB_LED] = {{0, 0, 0}, 0, FINISH_LED},
};

mb_look mb_material_look(mb_material material)
{
    return looks[material];
}

// The radiance that comes out of the tone curve as `color`, with headroom left for highlights.
static vec3 radiance_of(mb_color color)
{
    return tone_unmap(mb_color_to_linear(color) * 0.9f);
}

// The shell's reflections and the ribbons add grey, so the core is made that much purer.
vec3 mb_core_color(mb_color color)
{
    vec3 radiance = radiance_of(color);
    vec3 purer = max(radiance - 0.012f - 0.02f * largest(radiance), 0.35f * radiance);
    return min(purer / MB_LIGHT_LEVEL, splat3(0.92f));
}

vec3 mb_led_radiance(mb_color color)
{
    return radiance_of(color) * 1.8f + 0.006f;
}
