// Draft quality. A first pass takes one sample of each pixel that may have changed; a second takes
// more wherever those show an edge, in space or in time. Nothing is random.
#ifndef MB_KERNEL_DRAFT_H
#define MB_KERNEL_DRAFT_H

#include "render/kernel/draft_shading.h"
#include "render/kernel/tone.h"

// A pixel is refined if it and its neighbours bend by more than this many steps of sRGB.
#define EDGE_CONTRAST 22

FUNCTION Hit nearest_in_list(int list, Ray ray, float depth_rate)
{
    Hit hit;
    hit.distance = FAR;
    hit.primitive = NOTHING;
    int end = list_starts[list + 1];
    for (int i = list_starts[list]; i < end && entries[i].depth < hit.distance * depth_rate; i++) {
        float distance = intersect(entries[i].primitive, ray);
        if (distance < hit.distance) {
            hit.distance = distance;
            hit.primitive = entries[i].primitive;
        }
    }
    return hit;
}

FUNCTION vec3 through_glass(int list, Ray ray, float depth_rate, float distance, vec3 behind)
{
    vec3 added = splat3(0.0f);
    float passed = 1.0f;
    int end = list_starts[list + 1];
    for (int i = list_starts[list]; i < end && entries[i].depth < distance * depth_rate; i++) {
        vec3 walls = entries_of(entries[i].primitive, ray);
        for (int wall = 0; wall < 3; wall++) {
            if (walls[wall] > NEAR && walls[wall] < distance) {
                vec4 sheet = shade_sheet(entries[i].primitive, ray, walls[wall]);
                added += sheet.xyz * passed;
                passed *= sheet.w;
            }
        }
    }
    return added + behind * passed;
}

// Tone mapped, so that averaging it smooths the edge of a highlight too.
ROUTINE vec3 draft_sample(int x, int y, vec2 within_pixel, float time)
{
    int lists = (y / TILE_SIZE * frames[0].tiles_across + x / TILE_SIZE) * LIST_COUNT;
    Ray ray = camera_ray(to_float(x) + within_pixel.x, to_float(y) + within_pixel.y, time);
    float depth_rate = dot(ray.direction, frames[0].forward.xyz);
    Hit hit = nearest_in_list(lists + LIST_OPAQUE, ray, depth_rate);
    vec3 radiance;
    if (hit.primitive == NOTHING)
        radiance = sky_radiance(ray.direction);
    else if (primitives[hit.primitive].finish == FINISH_MARBLE)
        radiance = shade_marble(hit.primitive, ray, hit.distance);
    else
        radiance = shade_part(hit.primitive, ray, hit.distance, lists + LIST_SHADOW);
    for (int i = list_starts[lists + LIST_HALO]; i < list_starts[lists + LIST_HALO + 1]; i++)
        radiance += led_halo(entries[i].primitive, ray, hit.distance);
    return tone_map(through_glass(lists + LIST_GLASS, ray, depth_rate, hit.distance, radiance));
}

// Neighbours look at different moments of the exposure, so that motion shows up as contrast.
FUNCTION void draft_probe_pass(int x, int y)
{
    int pixel = y * frames[0].width + x;
    if (demands[pixel] != 0U)
        probes[pixel] =
            pack_srgb(draft_sample(x, y, vec2(0.5f, 0.5f), 2.0f * interleaved(x, y) - 1.0f));
}

FUNCTION ivec4 probe_at(int pixel)
{
    uint bits = probes[pixel];
    return to_ivec4((uvec4(bits, bits, bits, bits) >> uvec4(0U, 8U, 16U, 24U)) & 255U);
}

FUNCTION ivec4 bend_between(int before, ivec4 twice, int after)
{
    ivec4 bend = probe_at(before) + probe_at(after) - twice;
    return max(bend, -bend);
}

FUNCTION bool on_edge(int x, int y)
{
    int width = frames[0].width;
    int pixel = y * width + x;
    int left = x > 0 ? -1 : 0;
    int right = x < width - 1 ? 1 : 0;
    int above = y > 0 ? pixel - width : pixel;
    int below = y < frames[0].height - 1 ? pixel + width : pixel;
    ivec4 twice = 2 * probe_at(pixel);
    ivec4 bend =
        max(bend_between(pixel + left, twice, pixel + right), bend_between(above, twice, below));
    // Only with the corners have the neighbours seen every moment of a streak.
    if (demands[pixel] > 4U)
        bend = 2 * max(bend, max(bend_between(above + left, twice, below + right),
                                 bend_between(above + right, twice, below + left)));
    return max(bend.x, max(bend.y, bend.z)) > EDGE_CONTRAST;
}

FUNCTION void draft_refine_pass(int x, int y)
{
    int pixel = y * frames[0].width + x;
    int count = to_int(demands[pixel]);
    if (count == 0)
        return;
    if (!on_edge(x, y)) {
        pixels[pixel] = probes[pixel];
        return;
    }
    vec4 grid_x = vec4(0.375f, 0.625f, 0.875f, 0.125f);
    vec4 grid_y = vec4(0.125f, 0.875f, 0.375f, 0.625f);
    float step = 2.0f / to_float(count);
    float first = step * interleaved(x, y) - 1.0f;
    vec3 sum = splat3(0.0f);
    for (int i = 0; i < count; i++)
        sum += draft_sample(x, y, vec2(grid_x[i & 3], grid_y[i & 3]), first + step * to_float(i));
    pixels[pixel] = pack_srgb(sum / to_float(count));
}

#endif
