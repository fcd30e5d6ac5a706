// The path tracer's view of a coat: Lambert under GGX, to evaluate and to sample.
#ifndef MB_KERNEL_SCATTERING_H
#define MB_KERNEL_SCATTERING_H

#include "render/kernel/finishes.h"

STRUCT(Scatter)
{
    vec3 value;    // the BRDF times the cosine
    float density; // with which sample_coat picks this direction, 1/sr
};

FUNCTION float gloss_chance(Coat coat)
{
    float gloss = luminance(coat.gloss);
    return gloss / max(gloss + luminance(coat.diffuse), 1e-6f);
}

// Smith's masking term over twice the cosine.
FUNCTION float visibility(float cosine, float alpha_squared)
{
    return 1.0f / (cosine + sqrt(mix(cosine * cosine, 1.0f, alpha_squared)));
}

FUNCTION Scatter evaluate_coat(Coat coat, vec3 to_eye, vec3 to_light)
{
    vec3 normal = coat.normal;
    float lit = max(dot(normal, to_light), 0.0f);
    Scatter scatter;
    scatter.value = coat.diffuse * (lit / PI);
    scatter.density = lit / PI;
    float chance = gloss_chance(coat);
    if (chance == 0.0f || lit == 0.0f)
        return scatter;
    vec3 halfway = normalize(to_eye + to_light);
    float alpha_squared = square(coat.roughness);
    float facets =
        alpha_squared / (PI * square(mix(1.0f, alpha_squared, square(dot(normal, halfway)))));
    float seen = facets * visibility(max(dot(normal, to_eye), 1e-3f), alpha_squared);
    scatter.value += gloss_reflectance(coat, dot(halfway, to_eye)) *
                     (seen * visibility(lit, alpha_squared) * lit);
    scatter.density = mix(scatter.density, 0.5f * seen, chance);
    return scatter;
}

// The gloss draws from the visible normals by Dupuy and Benyoub's spherical caps.
FUNCTION vec3 sample_coat(Coat coat, vec3 to_eye, vec3 numbers)
{
    vec3 normal = coat.normal;
    if (numbers.z >= gloss_chance(coat))
        return cosine_direction(normal, numbers.xy);
    vec3 tangent = normalize(
        cross(normal, abs(normal.x) < 0.7f ? vec3(1.0f, 0.0f, 0.0f) : vec3(0.0f, 1.0f, 0.0f)));
    vec3 binormal = cross(normal, tangent);
    vec3 stretch = vec3(coat.roughness, coat.roughness, 1.0f);
    vec3 eye = normalize(stretch * vec3(dot(to_eye, tangent), dot(to_eye, binormal),
                                        max(dot(to_eye, normal), 1e-3f)));
    vec3 facet = stretch * (on_sphere(numbers.xy, -eye.z) + eye);
    return reflect(
        -to_eye, normalize(tangent * facet.x + binormal * facet.y + normal * max(facet.z, 1e-6f)));
}

#endif
