// What each material looks like, in linear sRGB.
#pragma once

#include "base/color.h"
#include "base/material.h"
#include "render/buffers.h"

typedef struct {
    vec3 color;      // albedo, a metal's reflectance, or the tint of glass
    float roughness; // GGX alpha; for a brushed metal, the geometric mean of its two
    int finish;      // FINISH_*
} mb_look;

// The radius of the lens's aperture in marble radii, which blurs the background of a close-up only.
// The camera focuses on its shot's target.
#define MB_APERTURE 0.55f

// The radiance that the tone curve takes to a linear value from 0 to 1.
float mb_tone_unmap(float shown);
mb_look mb_material_look(mb_material material);
// The albedo that makes a marble's core come out near its palette colour in the studio.
vec3 mb_core_color(mb_color color);
vec3 mb_led_radiance(mb_color color);
