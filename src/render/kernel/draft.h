// Draft quality. A first pass takes one sample of each pixel that may have changed; a second takes
// more wherever those show an edge, in space or in time. Nothing is random.
#ifndef MB_KERNEL_DRAFT_H
#define MB_KERNEL_DRAFT_H

#include "render/kernel/draft_glass.h"
#include "render/kernel/tone.h"

// A pixel is refined if it and its neighbours bend by more than this many steps of 1023.
#define EDGE_CONTRAST 90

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

// At one of the points of a rotated grid. Tone mapped, so that averaging it smooths the edge of a
// highlight too.
ROUTINE vec3 draft_sample(int x, int y, int point, float time)
{
    vec4 grid_x = vec4(0.375f, 0.625f, 0.875f, 0.125f);
    vec4 grid_y = vec4(0.125f, 0.875f, 0.375f, 0.625f);
    int lists = (y / TILE_SIZE * frames[0].tiles_across + x / TILE_SIZE) * LIST_COUNT;
    Ray ray = camera_ray(to_float(x) + grid_x[point], to_float(y) + grid_y[point], time);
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
    int slot = (y * frames[0].width + x) * GRID_POINTS + point;
    radiance = through(fixed_glaze(slot, lists + LIST_FIXED_GLASS, ray, depth_rate, hit.distance),
                       radiance);
    int moving = lists + LIST_MOVING_GLASS;
    if (list_starts[moving] < list_starts[moving + 1])
        radiance = through(find_glaze(moving, ray, depth_rate, hit.distance), radiance);
    return tone_map(radiance);
}

// Sample `i` of `count`: a rotated grid in space, and even steps round the exposure. Neighbours
// start at different moments, so that motion shows up as contrast and leaves no ghosts.
FUNCTION vec3 nth_sample(int x, int y, int i, int count)
{
    float moment = fract(interleaved(x, y) + to_float(i) / to_float(count));
    return draft_sample(x, y, i % GRID_POINTS, 2.0f * moment - 1.0f);
}

// Ten bits of each channel's square root, in which equal steps look about equal.
FUNCTION uint pack_probe(vec3 shown)
{
    ivec4 steps = to_ivec4(sqrt(extend(shown, 0.0f)) * 1023.0f + 0.5f);
    return to_uint(steps.x | steps.y << 10 | steps.z << 20);
}

FUNCTION ivec4 probe_at(int pixel)
{
    uint bits = probes[pixel];
    return to_ivec4((uvec4(bits, bits, bits, bits) >> uvec4(0U, 10U, 20U, 30U)) & 1023U);
}

FUNCTION void draft_probe_pass(int x, int y)
{
    int pixel = y * frames[0].width + x;
    if (demands[pixel] != 0U)
        probes[pixel] = pack_probe(nth_sample(x, y, 0, 1));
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
    if (to_int(demands[pixel]) > GRID_POINTS)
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
    if (!on_edge(x, y))
        count = 1;
    vec3 root = to_vec4(probe_at(pixel)).xyz * (1.0f / 1023.0f);
    vec3 sum = root * root;
    for (int i = 1; i < count; i++)
        sum += nth_sample(x, y, i, count);
    pixels[pixel] = pack_srgb(sum / to_float(count));
}

#endif
