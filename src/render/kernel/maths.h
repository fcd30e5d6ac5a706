// Small tools for values that all lanes share. The host uses them too.
#ifndef MB_KERNEL_MATHS_H
#define MB_KERNEL_MATHS_H

#include "render/kernel/layout.h"

#define PI 3.14159265f
#define LUMINANCE_WEIGHTS vec3(0.2126f, 0.7152f, 0.0722f)

FUNCTION vec3 splat3(float x)
{
    return vec3(x, x, x);
}

FUNCTION vec4 splat4(float x)
{
    return vec4(x, x, x, x);
}

FUNCTION vec4 extend(vec3 v, float w)
{
    return vec4(v.x, v.y, v.z, w);
}

FUNCTION float largest(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

FUNCTION float smallest(vec3 v)
{
    return min(v.x, min(v.y, v.z));
}

FUNCTION float luminance(vec3 color)
{
    return dot(color, LUMINANCE_WEIGHTS);
}

#endif
