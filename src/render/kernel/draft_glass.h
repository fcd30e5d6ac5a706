// The glass in front of what a draft sample hits. It is most of the work and seldom changes.
#ifndef MB_KERNEL_DRAFT_GLASS_H
#define MB_KERNEL_DRAFT_GLASS_H

#include "render/kernel/draft_shading.h"

// Glass behind this many walls of glass is left out.
#define MAX_WALLS 32
// The most radiance that a glaze can add, which is already white.
#define GLAZE_RANGE 8.0f

ROUTINE Glaze find_glaze(int list, Ray ray, float depth_rate, float distance)
{
    Glaze glaze;
    glaze.from = 0.0f;
    glaze.to = FAR;
    // Finding the walls first leaves their shading free of branches that are hard to predict.
    Hit walls[MAX_WALLS + 3];
    int count = 0;
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++) {
        if (entries[i].depth >= distance * depth_rate || count >= MAX_WALLS) {
            glaze.to = min(glaze.to, entries[i].depth / depth_rate);
            break;
        }
        vec3 found = entries_of(entries[i].primitive, ray);
        for (int j = 0; j < 3; j++) {
            walls[count].distance = found[j];
            walls[count].primitive = entries[i].primitive;
            count += to_int(found[j] > NEAR) & to_int(found[j] < distance);
            glaze.to = min(glaze.to, found[j] < distance ? FAR : found[j]);
        }
    }
    vec4 effect = vec4(0.0f, 0.0f, 0.0f, 1.0f);
    for (int i = 0; i < count; i++) {
        vec4 sheet = shade_sheet(walls[i].primitive, ray, walls[i].distance);
        effect = extend(effect.xyz, 0.0f) + sheet * effect.w;
        glaze.from = max(glaze.from, walls[i].distance);
    }
    effect = min(extend(effect.xyz / GLAZE_RANGE, effect.w), splat4(1.0f));
    uvec4 steps = to_uvec4(to_ivec4(effect * 65535.0f + 0.5f));
    glaze.red_green = steps.x | steps.y << 16U;
    glaze.blue_passed = steps.z | steps.w << 16U;
    return glaze;
}

// While the camera is still, a sample's glaze is kept in its slot for as long as it holds.
FUNCTION Glaze fixed_glaze(int slot, int list, Ray ray, float depth_rate, float distance)
{
    bool keeping = frames[0].camera_still != 0;
    if (keeping && distance > glazes[slot].from && distance <= glazes[slot].to)
        return glazes[slot];
    Glaze glaze = find_glaze(list, ray, depth_rate, distance);
    if (keeping)
        glazes[slot] = glaze;
    return glaze;
}

FUNCTION vec3 through(Glaze glaze, vec3 behind)
{
    uvec4 words = uvec4(glaze.red_green, glaze.red_green, glaze.blue_passed, glaze.blue_passed);
    vec4 effect =
        to_vec4(to_ivec4((words >> uvec4(0U, 16U, 0U, 16U)) & 65535U)) * (1.0f / 65535.0f);
    return effect.xyz * GLAZE_RANGE + behind * effect.w;
}

#endif
