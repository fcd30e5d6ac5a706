// Shading without further rays: the studio is reflected analytically and shadows are looked up.
#ifndef MB_KERNEL_DRAFT_SHADING_H
#define MB_KERNEL_DRAFT_SHADING_H

#include "render/kernel/finishes.h"
#include "render/kernel/lens.h"
#include "render/kernel/light_map.h"
#include "render/kernel/marble.h"

// Wide enough that no highlight is smaller than a pixel and flickers.
FUNCTION float highlight_blur(float pixel, float curvature)
{
    return 0.015f + 0.8f * pixel * curvature;
}

FUNCTION vec3 shade_marble(int index, Ray ray, float distance)
{
    Dive dive = dive_into(index, ray, distance);
    vec3 position = ray.origin + ray.direction * distance;
    float pixel = pixel_width(distance) / primitives[index].size.x;
    vec4 open = primitives[index].light;
    vec3 inside;
    if (dive.on_core) {
        vec3 light = softbox_light(position, dive.end, 0.14f) + sky_light(dive.end) + BOUNCED_LIGHT;
        inside = core_albedo(index, ray.time, dive.end, pixel) * light;
    } else {
        // The clear rim mirrors the core, most brightly opposite the light that it focuses.
        inside = (primitives[index].color.xyz + 0.03f) *
                 (softbox_light(position, -dive.entry, 0.05f) * 0.8f + BOUNCED_LIGHT);
    }
    vec3 mirrored =
        studio_radiance(position, reflect(ray.direction, dive.entry), highlight_blur(pixel, 1.0f));
    float reflected = clear_reflectance(-dot(ray.direction, dive.entry));
    return mix(inside, mirrored, splat3(reflected)) * saturate(open.w + dot(open.xyz, dive.entry));
}

// The share of light that a marble leaves to a point on the wood beside it.
FUNCTION float marble_shadow(int index, Spot spot, float time)
{
    vec3 toward = (center_at(index, time) - spot.position) / primitives[index].size.x;
    float squared = max(dot(toward, toward), 1.0f);
    if (squared >= SHADOW_REACH * SHADOW_REACH)
        return 1.0f;
    vec3 to_key = -vec3(frames[0].softboxes.normal.x.x, frames[0].softboxes.normal.y.x,
                        frames[0].softboxes.normal.z.x);
    float miss = squared - square(max(dot(toward, to_key), 0.0f));
    float key = 1.0f - smoothstep(0.3f, 1.9f, miss);
    float crowding = saturate(dot(toward, spot.normal)) / squared;
    float fade = saturate(2.0f - squared * (2.0f / (SHADOW_REACH * SHADOW_REACH)));
    return 1.0f - fade * (0.5f * key + 0.45f * crowding);
}

// `list` is the tile's list of shadows.
FUNCTION vec3 shade_part(int index, Ray ray, float distance, int list)
{
    if (primitives[index].finish == FINISH_LED)
        return primitives[index].color.xyz;
    Spot spot = spot_on_part(index, ray, distance);
    float pixel = pixel_width(distance);
    Coat coat = coat_at(index, spot, pixel);
    vec3 gloss = gloss_reflectance(coat, -dot(ray.direction, spot.normal));
    bool mapped = primitives[index].link != NOTHING;
    if (mapped && primitives[index].finish == FINISH_WOOD) {
        vec3 light = mapped_light(index, spot.local);
        for (int i = list_starts[list]; i < list_starts[list + 1]; i++)
            light *= marble_shadow(entries[i].primitive, spot, ray.time);
        // Oiled wood is too rough to show the shape of a lamp, so its gloss is a faint even sheen.
        return (coat.diffuse + 0.12f * gloss) * light;
    }
    vec3 light =
        softbox_light(spot.position, spot.normal, 0.0f) + sky_light(spot.normal) + BOUNCED_LIGHT;
    // What the light map lacks of that is hidden by other parts, from reflections too.
    float open = mapped ? min(1.1f * mapped_light(index, spot.local).y / light.y, 1.0f) : 0.9f;
    vec3 mirrored = studio_radiance(spot.position, reflect(ray.direction, coat.normal),
                                    1.6f * coat.roughness + highlight_blur(pixel, spot.curvature));
    return (coat.diffuse * light + gloss * (mirrored + 0.25f * BOUNCED_LIGHT)) * open;
}

// The light that one wall of a glass part adds, and in w the share that it lets through.
FUNCTION vec4 shade_sheet(int index, Ray ray, float distance)
{
    Spot spot = spot_on_part(index, ray, distance);
    float pixel = pixel_width(distance);
    Sheet sheet = sheet_at(spot, ray.direction, pixel);
    vec3 mirrored = studio_radiance(spot.position, reflect(ray.direction, spot.normal),
                                    0.04f + highlight_blur(pixel, spot.curvature));
    // At a graze glass mirrors its neighbours, for which what is behind it stands in.
    float reflected = min(sheet.reflected, 0.2f);
    return extend(mirrored * (0.6f * reflected) + primitives[index].color.xyz * sheet.scattered,
                  (1.0f - 0.6f * reflected) * (1.0f - sheet.scattered));
}

// The glow around an LED, in front of whatever the ray meets at `distance`.
FUNCTION vec3 led_halo(int index, Ray ray, float distance)
{
    float reach = HALO_REACH * length(primitives[index].size.xyz);
    vec3 toward = center_at(index, ray.time) - ray.origin;
    float along = dot(toward, ray.direction);
    vec3 miss = toward - ray.direction * min(along, distance);
    float near = saturate(1.0f - length(miss) / reach);
    return primitives[index].color.xyz * (0.4f * near * near * near);
}

#endif
