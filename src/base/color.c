#include "base/color.h"

float mb_srgb_to_linear(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float mb_linear_to_srgb(float linear)
{
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

mb_vec3 mb_color_to_linear(mb_color color)
{
    mb_vec3 encoded = MB_VEC3(color.r, color.g, color.b) / 255.0f;
    return MB_VEC3(mb_srgb_to_linear(encoded.x), mb_srgb_to_linear(encoded.y),
                   mb_srgb_to_linear(encoded.z));
}

static uint8_t encode(float linear)
{
    return (uint8_t)lroundf(255 * mb_linear_to_srgb(mb_clamp(linear, 0, 1)));
}

mb_color mb_linear_to_color(mb_vec3 linear)
{
    return (mb_color){encode(linear.x), encode(linear.y), encode(linear.z)};
}

static mb_vec3 transform(const mb_vec3 rows[3], mb_vec3 v)
{
    return MB_VEC3(mb_dot(rows[0], v), mb_dot(rows[1], v), mb_dot(rows[2], v));
}

// The four matrices are Björn Ottosson's definition of Oklab.
mb_vec3 mb_linear_to_oklab(mb_vec3 linear)
{
    static const mb_vec3 to_cones[] = {{0.4122214708f, 0.5363325363f, 0.0514459929f},
                                       {0.2119034982f, 0.6806995451f, 0.1073969566f},
                                       {0.0883024619f, 0.2817188376f, 0.6299787005f}};
    static const mb_vec3 to_lab[] = {{0.2104542553f, 0.7936177850f, -0.0040720468f},
                                     {1.9779984951f, -2.4285922050f, 0.4505937099f},
                                     {0.0259040371f, 0.7827717662f, -0.8086757660f}};
    mb_vec3 cones = transform(to_cones, linear);
    return transform(to_lab, MB_VEC3(cbrtf(cones.x), cbrtf(cones.y), cbrtf(cones.z)));
}

mb_vec3 mb_oklab_to_linear(mb_vec3 oklab)
{
    static const mb_vec3 to_roots[] = {{1, 0.3963377774f, 0.2158037573f},
                                       {1, -0.1055613458f, -0.0638541728f},
                                       {1, -0.0894841775f, -1.2914855480f}};
    static const mb_vec3 to_linear[] = {{4.0767416621f, -3.3077115913f, 0.2309699292f},
                                        {-1.2684380046f, 2.6097574011f, -0.3413193965f},
                                        {-0.0041960863f, -0.7034186147f, 1.7076147010f}};
    mb_vec3 roots = transform(to_roots, oklab);
    return transform(to_linear, roots * roots * roots);
}
