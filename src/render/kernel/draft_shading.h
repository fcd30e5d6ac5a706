// Shading without further rays: the studio is reflected analytically and shadows are looked up.
#ifndef MB_KERNEL_DRAFT_SHADING_H
#define MB_KERNEL_DRAFT_SHADING_H

#include "render/kernel/finishes.h"
#include "render/kernel/lens.h"
#include "render/kernel/light_map.h"
#include "render/kernel/marble.h"

// No softbox lies in a direction whose z is more than this, so most panes need not look for one.
#define CLEAR_OF_SOFTBOXES 0.96f

// Wide enough that no highlight is smaller than a pixel and flickers.
FUNCTION float highlight_blur(float pixel, Spot spot)
{
    return min(0.015f + pixel * (spot.rim < BEVEL ? 0.7f / BEVEL : spot.curvature), 0.8f);
}

// For what has no light map: less light reaches the back of the cabinet.
FUNCTION float recess_light(vec3 position)
{
    return mix(0.3f, 1.0f,
               saturate((position.z - frames[0].recess_back) /
                        (frames[0].recess_front - frames[0].recess_back)));
}

FUNCTION vec3 shade_marble(int index, Ray ray, float distance)
{
    Dive dive = dive_into(index, ray, distance);
    vec3 position = ray.origin + ray.direction * distance;
    float pixel = pixel_width(distance) / primitives[index].size.x;
    vec4 open = primitives[index].light;
    // The shell focuses the key light into a crescent on the side away from it.
    float facing = -dot(ray.direction, dive.entry);
    float focused =
        square(saturate(-1.45f * dot(dive.entry + ray.direction * facing, toward_key()))) *
        (1.0f - facing);
    vec3 inside;
    if (dive.on_core) {
        vec3 light = softbox_light(position, dive.end, 0.14f) + sky_light(dive.end) + BOUNCED_LIGHT;
        // Toward its edge the core is seen through more and more glass.
        float clarity = 0.22f + 0.95f * saturate(-dot(dive.end, dive.direction));
        inside = core_albedo(index, ray.time, dive.end, pixel) * (light * clarity + 1.1f * focused);
    } else {
        inside = (primitives[index].color.xyz + 0.04f) * (0.22f + 2.4f * focused);
    }
    vec3 mirrored =
        studio_radiance(position, reflect(ray.direction, dive.entry), 0.012f + 0.8f * pixel);
    float reflected = clear_reflectance(facing);
    return mix(inside, mirrored, splat3(reflected)) *
           (saturate(open.w + dot(open.xyz, dive.entry)) * recess_light(position));
}

// The share of a beam from the origin that a unit ball at `toward` stops, softly.
FUNCTION float ball_cover(vec3 toward, vec3 direction)
{
    float miss = dot(toward, toward) - square(max(dot(toward, direction), 0.0f));
    return 1.0f - smoothstep(0.35f, 1.6f, miss);
}

// What the marbles beside a point do to it.
STRUCT(Company)
{
    vec3 mirrored; // what is seen along the reflection
    float light;   // the share that is left
};

// `list` is the tile's list of shadows. The reflection's direction may be 0, to leave it out.
FUNCTION Company meet_company(int list, Spot spot, float time, vec3 reflection, vec3 mirrored)
{

    Company company;
    company.mirrored = mirrored;
    company.light = 1.0f;
    for (int i = list_starts[list]; i < list_starts[list + 1]; i++) {
        int marble = entries[i].primitive;
        vec3 toward = (center_at(marble, time) - spot.position) / primitives[marble].size.x;
        float squared = max(dot(toward, toward), 1.0f);
        float fade = min(2.0f - squared * (2.0f / (SHADOW_REACH * SHADOW_REACH)), 1.0f);
        if (fade <= 0.0f)
            continue;
        float crowding = saturate(dot(toward, spot.normal)) / squared;
        company.light *= 1.0f - fade * (0.5f * ball_cover(toward, toward_key()) + 0.45f * crowding);
        if (dot(toward, reflection) > 0.0f)
            company.mirrored = mix(company.mirrored, primitives[marble].color.xyz,
                                   splat3(fade * ball_cover(toward, reflection)));
    }
    return company;
}

// `list` is the tile's list of shadows.
FUNCTION vec3 shade_part(int index, Ray ray, float distance, int list)
{
    Spot spot = spot_on_part(index, ray, distance);
    if (primitives[index].finish == FINISH_LED)
        return led_face(index, spot);
    float pixel = pixel_width(distance);
    Coat coat = coat_at(index, spot, pixel);
    vec3 gloss = gloss_reflectance(coat, -dot(ray.direction, spot.normal));
    bool mapped = primitives[index].link != NOTHING;
    bool receiving = (primitives[index].flags & FLAG_RECEIVING) != 0;
    if (mapped && primitives[index].finish == FINISH_WOOD) {
        // Oiled wood is too rough to show the shape of a lamp, so its gloss is a faint even sheen.
        vec3 lit = (coat.diffuse + 0.4f * gloss) * mapped_light(index, spot.local);
        return receiving ? lit * meet_company(list, spot, ray.time, splat3(0.0f), lit).light : lit;
    }
    vec3 light =
        softbox_light(spot.position, spot.normal, 0.0f) + sky_light(spot.normal) + BOUNCED_LIGHT;
    // What the light map lacks of that is hidden by other parts, from reflections too.
    float open = mapped ? min(1.1f * mapped_light(index, spot.local).y / light.y, 1.0f)
                        : 0.85f * recess_light(spot.position);
    vec3 reflection = reflect(ray.direction, coat.normal);
    vec3 mirrored = studio_radiance(spot.position, reflection,
                                    1.3f * coat.roughness + highlight_blur(pixel, spot));
    if (receiving) {
        Company company = meet_company(list, spot, ray.time, reflection, mirrored);
        mirrored = company.mirrored;
        open *= company.light;
    }
    return (coat.diffuse * light + gloss * (mirrored + 0.15f * BOUNCED_LIGHT)) * open;
}

// The light that one wall of a glass part adds, and in w the share that it lets through.
FUNCTION vec4 shade_sheet(int index, Ray ray, float distance)
{
    Spot spot = spot_on_part(index, ray, distance);
    float pixel = pixel_width(distance);
    Sheet sheet = sheet_at(spot, ray.direction, pixel);
    vec3 reflection = reflect(ray.direction, spot.normal);
    vec3 mirrored =
        reflection.z > CLEAR_OF_SOFTBOXES && spot.curvature == 0.0f
            ? sky_radiance(reflection)
            : studio_radiance(spot.position, reflection, 0.03f + highlight_blur(pixel, spot));
    // At a graze glass mirrors its neighbours, for which what is behind it stands in.
    float reflected = min(sheet.reflected, 0.2f);
    vec3 added = mirrored * (0.6f * reflected) + primitives[index].color.xyz * sheet.scattered;
    return extend(added * recess_light(spot.position),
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
