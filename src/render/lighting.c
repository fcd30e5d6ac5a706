#include "render/lighting.h"

#include "render/kernel/maths.h"

// Softboxes stand this many of the machine's diagonals from its centre, which lights it evenly.
#define SOFTBOX_DISTANCE 2.0f

// Nothing bright is within 20 degrees of the camera, where the front panes would mirror it over the
// picture.
static const struct {
    vec3 direction, radiance;
    float half_width, half_height; // as shares of the distance
} softboxes[SOFTBOX_COUNT] = {
    {{-0.40f, 0.42f, 0.81f}, {104.0f, 104.0f, 102.0f}, 0.17f, 0.125f}, // key
    {{0.60f, -0.05f, 0.80f}, {21.0f, 22.5f, 24.5f}, 0.08f, 0.32f},     // a cool strip
};

static const struct {
    vec3 direction, radiance;
    float reach; // degrees from its middle
} glows[GLOW_COUNT] = {
    {{0, 1, 0.25f}, {0.9f, 0.95f, 1.05f}, 62},        // the ceiling
    {{-0.9f, -0.15f, 0.4f}, {1.1f, 0.95f, 0.8f}, 45}, // a warm wall
    {{0.1f, -0.8f, 0.6f}, {0.8f, 0.74f, 0.66f}, 42},  // the floor
    {{0, 0, -1}, {0.03f, 0.038f, 0.052f}, 16},        // the backdrop
};

static Lamp place_softbox(int index, mb_bounds machine)
{
    float distance = SOFTBOX_DISTANCE * max(length(machine.high - machine.low), 1e-3f);
    vec3 outward = normalize(softboxes[index].direction);
    vec3 across = normalize(cross(outward, MB_Y));
    return (Lamp){
        .center = extend((machine.low + machine.high) / 2 + outward * distance, 0),
        .normal = extend(-outward, 0),
        .across = extend(across, softboxes[index].half_width * distance),
        .up = extend(cross(across, outward), softboxes[index].half_height * distance),
        .radiance = extend(softboxes[index].radiance, 0),
    };
}

static float power(Lamp lamp)
{
    return luminance(lamp.radiance.xyz) * lamp.across.w * lamp.up.w;
}

Studio mb_light_studio(mb_bounds machine)
{
    Studio studio = {
        .sky = {0.004f, 0.005f, 0.007f, 0},
        .trapped = 1,
        .recess = {machine.low.z, mix(machine.low.z, machine.high.z, 0.62f) + 1e-3f, 0, 0},
    };
    float total = 0;
    for (int i = 0; i < SOFTBOX_COUNT; i++) {
        studio.softboxes[i] = place_softbox(i, machine);
        total += power(studio.softboxes[i]);
    }
    for (int i = 0; i < SOFTBOX_COUNT; i++)
        studio.softboxes[i].radiance.w = power(studio.softboxes[i]) / total;
    for (int i = 0; i < GLOW_COUNT; i++)
        studio.glows[i] = (Glow){
            extend(normalize(glows[i].direction), 1 / (1 - cosf(MB_DEGREES(glows[i].reach)))),
            extend(glows[i].radiance, 0)};
    return studio;
}
