// How glass, metal, wood and rubber answer light. Both qualities read this one description.
#ifndef MB_KERNEL_FINISHES_H
#define MB_KERNEL_FINISHES_H

#include "render/kernel/shapes.h"

// What a clear surface reflects head on.
#define CLEAR_REFLECTANCE 0.04f
// The share of a metal's light that its scratches scatter everywhere.
#define METAL_HAZE 0.075f
// Metres of a pane's border that glow with the light trapped inside it.
#define GLASS_RIM 0.003f

// Schlick's weight: 0 head on, 1 at a graze.
FUNCTION float grazing(float cosine)
{
    float away = 1.0f - saturate(cosine);
    return square(square(away)) * away;
}

FUNCTION float clear_reflectance(float cosine)
{
    return mix(CLEAR_REFLECTANCE, 1.0f, grazing(cosine));
}

// A glass part's wall is too thin to bend a ray: it reflects some, scatters some, passes the rest.
STRUCT(Sheet)
{
    float reflected, scattered;
};

// `pixel` is a pixel's width in metres, or 0.
FUNCTION Sheet sheet_at(Spot spot, vec3 direction, float pixel)
{
    float cosine = abs(dot(spot.normal, direction));
    float once = clear_reflectance(cosine);
    float width = GLASS_RIM + pixel;
    float rim = saturate(1.5f - 1.5f * spot.rim / width) * GLASS_RIM / width;
    float outline = spot.curvature > 0.0f ? square(square(1.0f - cosine)) : 0.0f;
    // The trapped light waxes and wanes along an edge.
    if (rim > 0.0f)
        rim *= 0.55f +
               dot(wave(dot(spot.position, vec3(0.8f, 1.0f, 0.9f)) * vec4(0.83f, 2.1f, 0.0f, 0.0f)),
                   vec4(0.3f, 0.15f, 0.0f, 0.0f));
    Sheet sheet;
    sheet.reflected = 2.0f * once / (1.0f + once);
    sheet.scattered = 0.002f + 0.36f * rim + 0.17f * outline;
    return sheet;
}

// A point of a box with the box's long axis first. Upright grain is preferred.
FUNCTION vec3 along_grain(int index, vec3 local)
{
    vec3 size = primitives[index].size.xyz;
    return size.y >= max(size.x, size.z) * 0.7f ? local.yxz
                                                : (size.x >= size.z ? local : local.zxy);
}

// Planks of walnut whose grain runs along the part. `pixel` is a pixel's width in metres.
FUNCTION vec3 wood_albedo(int index, vec3 local, float pixel)
{
    vec3 at = along_grain(index, local);
    float across = at.y + at.z + to_float(index) * 0.37f;
    float planks = across * (1.0f / 0.62f);
    vec4 plank = hash_one(to_uint(to_int(floor(planks))));
    float along = at.x + plank.x * 40.0f;
    vec4 noise = value_noise(across * vec4(2.6f, 9.0f, 55.0f, 260.0f),
                             along * vec4(0.45f, 1.3f, 1.6f, 11.0f));
    float ring = fract(across * (9.0f + 9.0f * plank.y) + noise.x * 6.5f + noise.y * 0.9f);
    // Wood darkens slowly through a year's growth, and then quickly pales.
    float late = min(ring * ring * 1.5f, (1.0f - ring) * 5.0f);
    float pores = (noise.w - 0.5f) * saturate(1.3f - pixel * 260.0f);
    float tone = 0.72f + 0.22f * plank.z + 0.5f * noise.x - 0.42f * late +
                 0.42f * (noise.z - 0.5f) + 0.4f * pores;
    float joint = saturate((0.5f - abs(fract(planks) - 0.5f)) * 0.62f / (0.003f + pixel));
    tone *= 0.55f + 0.45f * joint;
    return primitives[index].color.xyz * tone *
           mix(vec3(1.0f, 0.8f, 0.72f), splat3(1.0f), splat3(tone));
}

// An LED seen directly is brightest over its chip.
FUNCTION vec3 led_face(int index, Spot spot)
{
    float away =
        dot(spot.local, spot.local) / dot(primitives[index].size.xyz, primitives[index].size.xyz);
    return primitives[index].color.xyz * (0.3f + 1.4f * square(1.0f - away));
}

// How much metal that is brushed along its length reflects, about 1.
FUNCTION float brushing(int index, vec3 local, float pixel)
{
    vec3 at = primitives[index].shape == SHAPE_BOX ? along_grain(index, local) : local.xzz;
    vec4 pitch = vec4(9.0f, 40.0f, 150.0f, 420.0f);
    vec4 noise =
        value_noise((at.y + at.z) * pitch, at.x * vec4(3.0f, 2.0f, 4.0f, 9.0f) + to_float(index));
    return 0.9f +
           0.16f * dot(noise - 0.5f, clamp(1.2f - pixel * pitch, splat4(0.0f), splat4(1.0f)));
}

// A diffuse layer under a glossy one.
STRUCT(Coat)
{
    vec3 normal; // for shading
    vec3 diffuse;
    vec3 gloss;      // reflectance head on
    float roughness; // GGX alpha
};

FUNCTION Coat coat_at(int index, Spot spot, float pixel)
{
    Coat coat;
    coat.normal = spot.normal;
    coat.diffuse = primitives[index].color.xyz;
    coat.gloss = splat3(0.2f * CLEAR_REFLECTANCE);
    coat.roughness = primitives[index].color.w;
    if (primitives[index].finish == FINISH_METAL) {
        coat.normal = normalize(spot.normal + spot.bulge);
        coat.diffuse *= brushing(index, spot.local, pixel);
        coat.gloss = coat.diffuse * (1.0f - METAL_HAZE);
        coat.diffuse *= METAL_HAZE;
    } else if (primitives[index].finish == FINISH_WOOD) {
        coat.diffuse = wood_albedo(index, spot.local, pixel);
    }
    return coat;
}

// Rough coats brighten less at a graze.
FUNCTION vec3 gloss_reflectance(Coat coat, float cosine)
{
    return mix(coat.gloss, min(coat.gloss * 8.0f, splat3(1.0f - METAL_HAZE)),
               splat3(grazing(cosine)));
}

#endif
